"""What the rules of any kind of game must answer. The site and `verify` both ask here."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, Self
from uuid import UUID

from .deck import Face
from .money import CHARITY, MAIN_PRIZE, SECOND_PRIZE, Payout, divide
from .scoring import Award, Marks, ScoredCard

Json = dict[str, Any]

# What judges a game that opens today. docs/fairness.md lists how the versions differ.
RULES_VERSION = 2


def rules_version(terms: Json) -> int:
    """The rules that a game opened under judge it for good."""
    return int(terms.get("rules", 1))


class Foul(Exception):
    """A game's record breaks the rules. The message says how."""


class State(ABC):
    """One game at one point of its log."""

    marks: Marks
    started: bool

    def __init__(self, terms: Json) -> None:
        self.terms = terms
        self.shares: dict[str, int] = {each["key"]: each["share"] for each in terms["prizes"]}

    @classmethod
    @abstractmethod
    def opening(cls, terms: Json, data: Json) -> Self:
        """The state that the log's opening entry describes."""

    @abstractmethod
    def after(self, event: str, data: Json) -> Self:
        """The state after one of the kind's own log entries."""

    @staticmethod
    @abstractmethod
    def deal(
        terms: Json, secret: bytes, *, start: int, quantity: int, dealt: Collection[UUID]
    ) -> dict[int, Face]:
        """The next cards by position. One unit of `quantity` may be several cards."""

    @abstractmethod
    def card_id(self, symbols: Sequence[str]) -> UUID: ...

    @abstractmethod
    def awards(self, cards: Sequence[ScoredCard]) -> list[Award]:
        """The prizes won so far, the main one first."""

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether nothing more can be marked."""

    @abstractmethod
    def written_marks(self) -> Json:
        """The marks as the settling entry has them."""

    def check_draw(self, secret: bytes, sales_hash: str) -> None:  # noqa: B027 (optional)
        """Raise `Foul` if anything but cards should follow from the secret, and does not."""

    def had_they_played(self, cards: Sequence[ScoredCard]) -> Self:
        """As it would stand if these voided cards had done all that a player must do to win."""
        return self

    def ends_sales(self, cards: Sequence[ScoredCard]) -> bool:
        """Whether play has gone too far for any more cards to be sold."""
        return self.started

    def is_decided(self, cards: Sequence[ScoredCard], awards: Sequence[Award]) -> bool:
        """Whether there is nothing left to play for. A win may still be provisional."""
        won = {award.prize: award for award in awards}
        if MAIN_PRIZE not in won:
            return False
        main = won[MAIN_PRIZE]
        second_is_open = SECOND_PRIZE in self.shares.keys() - won.keys() and len(main.players) == 1
        return self.finished or not (second_is_open and len(cards) > len(main.cards))

    def payouts(self, pot: int, awards: Sequence[Award], *, decided: bool = True) -> list[Payout]:
        """Until it is `decided`, prizes that nobody has won are kept back, under player 0."""
        winners = {award.prize: award.players for award in awards}
        kept = {prize: [0] for prize in self.shares if prize == CHARITY or not decided}
        return divide(pot, self.shares, kept | winners) if MAIN_PRIZE in winners else []

    def payouts_so_far(self, pot: int, awards: Sequence[Award], decided: bool) -> list[Payout]:
        """The same, but even before the main prize is won."""
        waiting = {prize: [0] for prize in self.shares}
        won = {award.prize: award.players for award in awards}
        return self.payouts(pot, awards, decided=decided) or divide(pot, self.shares, waiting | won)

    def outcome(self, pot: int, awards: Sequence[Award]) -> Json:
        """What settling writes in the log, beside the secret."""
        return {
            "marks": self.written_marks(),
            "pot": pot,
            "cards": {each.prize: [str(card.id) for card in each.cards] for each in awards},
            "payouts": [list(payout) for payout in self.payouts(pot, awards)],
        }
