"""The interface between the core and a kind of game, which registers itself when its app loads."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.rules.deck import Face
from games.rules.money import CHARITY, MAIN_PRIZE, SECOND_PRIZE
from games.rules.scoring import Award
from games.rules.state import State

if TYPE_CHECKING:
    from .models import Game
    from .standings import Holder, Standings

Json = dict[str, Any]
Text = str | Promise


class Nouns(NamedTuple):
    """What is bought, and what is played: a strip is one unit and six cards."""

    unit: Text = _("card")
    units: Text = _("cards")
    card: Text = _("card")
    cards: Text = _("cards")
    id: Text = _("Board ID")


class PrizeOffer(NamedTuple):
    name: Text
    share: int = 0  # what the form proposes; the main prize takes the rest


class Play(ABC):
    """One game as it stands, in words and pictures. Once made, it needs no database."""

    state: State
    columns: int
    # The next time at which viewers would see something else, though nothing was saved.
    changes_at: datetime | None = None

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
    def news(self, standings: "Standings") -> Json:
        """What the kind's own regions are given, as `news`."""

    def badge(self, player: int) -> bytes:
        """A piece of HTML (see `markup`) to go beside a player's rank."""
        return b""

    def advice(self, player: int) -> bytes:
        """A piece for that player alone. It is made for every viewer, so it must be quick."""
        return b""

    def chat(self, standings: "Standings") -> list[str]:
        """Plain lines for today's update."""
        return []


class Kind(ABC):
    """Its templates are in `templates/<key>/`. It needs `cell`, `chip` and `rules`, and may
    replace `core/card` and the leaderboard's `game` page and any of its `regions/` or `screens/`.
    """

    key: str
    name: Text
    pitch: Text  # one line, for the organiser who is choosing
    state: type[State]
    prizes: Mapping[str, PrizeOffer] = {
        MAIN_PRIZE: PrizeOffer(_("Main prize")),
        SECOND_PRIZE: PrizeOffer(_("Second prize")),
        CHARITY: PrizeOffer(_("Charity")),
    }
    # Its own tabs by slug, with their titles. Each is `<key>/pages/<slug>.html`.
    pages: Mapping[str, Text] = {}
    # The regions that each live screen is sent.
    screens: Mapping[str, tuple[str, ...]]
    # Whether players mark their own cards, which live updates must then leave alone.
    marked_by_hand = False
    # Whether something is drawn once sales have closed. Only then can it use an outside number.
    draws_after_sales = False

    @abstractmethod
    def set_up_url(self, game: "Game | None" = None) -> str:
        """The admin page that makes a draft, or edits this one."""

    @abstractmethod
    def terms(self, game: "Game") -> Json:
        """Its own part of what the seal covers."""

    @abstractmethod
    def play(self, game: "Game") -> Play: ...

    @abstractmethod
    def describe(self, game: "Game") -> Callable[[str, Json], str]:
        """Puts the kind's own log entries into words."""

    @abstractmethod
    def admin_links(self, game: "Game") -> list[tuple[str, str]]:
        """The words and address of each page from which it is run."""

    def deal(
        self, terms: Json, secret: bytes, *, start: int, quantity: int, dealt: Collection[UUID]
    ) -> dict[int, Face]:
        return self.state.deal(terms, secret, start=start, quantity=quantity, dealt=dealt)

    def nouns(self, terms: Json) -> Nouns:
        return Nouns()

    def own_hand(self, request: HttpRequest, standings: "Standings", holder: "Holder") -> str:
        """The cards of a game that is `marked_by_hand`, as HTML."""
        return ""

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


registry: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    registry[kind.key] = kind
