"""The two ways in which an action says no. Either way, nothing was changed."""

import hashlib
from collections.abc import Sequence

# For callers that have nobody to ask.
ACCEPT_ALL = "*"


class Refusal(Exception):
    """A rule says no. The message is for the person who asked."""


class Unconfirmed(Refusal):
    """Allowed, but only for someone who has seen what follows from it."""

    def __init__(self, consequences: Sequence[str]) -> None:
        super().__init__(" ".join(consequences))
        self.consequences = list(consequences)
        # A yes covers these consequences alone, not others that have arisen since.
        self.token = hashlib.sha256(str(self).encode()).hexdigest()[:16]


def confirm(consequences: Sequence[str], accept: str) -> None:
    """Stop, unless `accept` is the token that an earlier try at the same thing was given."""
    question = Unconfirmed(consequences)
    if consequences and accept not in (question.token, ACCEPT_ALL):
        raise question
