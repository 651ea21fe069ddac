import pytest
from django.utils.translation import trans_real

from sweepstake.events import happened


@pytest.fixture
def heard():
    """Every event that is announced, in order."""
    events = []

    def listen(event, **kwargs):
        events.append(event)

    happened.connect(listen)
    yield events
    happened.disconnect(listen)


@pytest.fixture
def german(monkeypatch):
    """A language in which every sentence differs: each is in «marks»."""
    catalogue = trans_real.translation("de")
    monkeypatch.setattr(catalogue, "gettext", lambda text: f"«{text}»")
    return "de"
