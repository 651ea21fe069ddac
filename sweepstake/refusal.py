"""The two ways in which an action says no. Either way, nothing was changed."""

from collections.abc import Sequence

from .events import Event, Told, events_in, fingerprint

# For callers that have nobody to ask.
ACCEPT_ALL = "*"


class Refusal(Exception):
    """A rule says no. The message is for the person who asked."""


class Unconfirmed(Refusal):
    """Allowed, but only for someone who has seen what follows from it."""

    def __init__(self, consequences: Sequence[Event | str]) -> None:
        self.consequences = [Told(each) for each in consequences if each]
        self.events = events_in(consequences)
        self.token = _token(self.events)
        super().__init__(" ".join(self.consequences))


def confirm(consequences: Sequence[Event | str], accept: str) -> None:
    """Stop, unless `accept` is the token that an earlier try at the same thing was given.

    An empty string among the consequences is none.
    """
    events = events_in(consequences)
    if events and accept not in (_token(events), ACCEPT_ALL):
        raise Unconfirmed(consequences)


def _token(events: list[Event]) -> str:
    """A yes covers these consequences alone, not others that have arisen since."""
    return fingerprint(events)[:16]
