"""The interface between the core and a kind of game, which registers itself when its app loads."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.utils.functional import Promise

from games.rules.deck import Face
from games.rules.scoring import Award, Marks, ScoredCard

if TYPE_CHECKING:
    from .models import Game

Json = dict[str, Any]


class Play(ABC):
    """One game as it stands: what is marked, and what follows from that."""

    marks: Marks
    columns: int
    # The next time at which viewers would see something else, though nothing was saved.
    changes_at: datetime | None = None

    @abstractmethod
    def awards(self, cards: Sequence[ScoredCard]) -> list[Award]:
        """The prizes won so far."""

    @abstractmethod
    def looks(self) -> Mapping[str, Json]:
        """For each symbol, the context of the kind's `cell.html` and `chip.html`."""

    @abstractmethod
    def explain(self, award: Award) -> str:
        """How it was won, as a sentence of safe HTML."""

    @abstractmethod
    def when(self, moment: Any) -> str:
        """A mark's moment in a few words of safe HTML."""

    @abstractmethod
    def news(self) -> Json:
        """The context of the kind's `news.html`."""

    def ends_sales(self, cards: Sequence[ScoredCard]) -> bool:
        """Whether play has gone too far for any more cards to be sold."""
        return bool(self.marks)


class Kind(ABC):
    """Its templates are in `templates/<key>/`: cell, chip, news and rules."""

    key: str
    name: str | Promise
    pitch: str | Promise  # one line, for the organiser who is choosing
    # Its own public pages by slug, with their titles. Each is `<key>/pages/<slug>.html`.
    pages: Mapping[str, str | Promise] = {}

    @abstractmethod
    def set_up_url(self, game: "Game | None" = None) -> str:
        """The admin page that makes a draft, or edits this one."""

    @abstractmethod
    def terms(self, game: "Game") -> Json:
        """Its own part of what the seal covers."""

    @abstractmethod
    def deal(
        self, terms: Json, secret: bytes, *, start: int, quantity: int, dealt: Collection[UUID]
    ) -> dict[int, Face]:
        """The next cards by position, as `games.rules.deck.deal` gives them."""

    @abstractmethod
    def play(self, game: "Game") -> Play: ...

    def lock(self, game: "Game") -> None:  # noqa: B027 (optional)
        """Lock whatever must be locked before the game, and whose state it copies."""

    def begin(self, game: "Game") -> Json:
        """Refuse to open the game, or return what the opening entry of its log adds."""
        return {}

    def cut_off(self, game: "Game") -> datetime | None:
        """When sales end whatever the deadline says."""
        return None

    def is_behind(self, game: "Game") -> bool:
        """Whether the facts that a settled game was settled on have changed since."""
        return False

    def catch_up(self, game: "Game") -> None:  # noqa: B027 (optional)
        """Take on those changes, and log them."""

    def admin_links(self, game: "Game") -> list[tuple[str, str]]:
        """The words and address of each page from which it is run."""
        return []

    def describe(self, game: "Game") -> Callable[[str, Json], str]:
        """Puts the kind's own log entries into words."""
        return lambda event, data: event


registry: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    registry[kind.key] = kind
