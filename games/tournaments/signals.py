from typing import NamedTuple

from django.dispatch import Signal


class Notice(NamedTuple):
    """What a change means for something that depends on the tournament."""

    # For the organiser, once the change is saved.
    news: str = ""
    # To be shown first, so that the organiser can think again.
    warning: str = ""
    # The same, but even when the change is as routine as a new result.
    alarm: str = ""


# Sent inside the transaction, with `tournament`, `facts`, the facts `before`, `summary` and `by`.
# Each receiver returns a list of notices.
changed = Signal()
