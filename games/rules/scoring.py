"""Cards against marks: how close each is, who leads and who wins.

A moment is anything ordered: a `Moment` in knockout bingo, a call's number in a game of balls.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

Marks = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class ScoredCard:
    id: UUID
    player: int
    symbols: tuple[str, ...]
    needs: tuple[str, ...]
    last_mark: Any | None

    @property
    def full(self) -> bool:
        return not self.needs

    @property
    def rank_key(self) -> tuple[Any, ...]:
        """Full cards by moment, the others by symbols left."""
        return (0, self.last_mark) if self.full else (len(self.needs),)

    @property
    def race_key(self) -> tuple[Any, ...]:
        """Fewest left, and of those the earliest to get there."""
        return (len(self.needs),) if self.last_mark is None else (len(self.needs), self.last_mark)


@dataclass(frozen=True)
class Award:
    prize: str
    cards: tuple[ScoredCard, ...]
    at: Any  # the moment at which it was won
    provisional: bool = False

    @property
    def players(self) -> list[int]:
        """Each winner once, in order of purchase."""
        return sorted({card.player for card in self.cards})


def score(card: UUID, player: int, symbols: Sequence[str], marks: Marks) -> ScoredCard:
    needs = tuple(symbol for symbol in symbols if symbol not in marks)
    last_mark = max((marks[symbol] for symbol in symbols if symbol in marks), default=None)
    return ScoredCard(card, player, tuple(symbols), needs, last_mark)


def winning_cards(cards: Sequence[ScoredCard], *, finished: bool) -> tuple[ScoredCard, ...]:
    """The cards full at the earliest moment or, when play ends with none full, the closest."""
    running = cards if finished else [card for card in cards if card.full]
    best = min((card.race_key for card in running), default=None)
    return tuple(card for card in running if card.race_key == best)


def rank_players(cards: Iterable[ScoredCard]) -> list[tuple[int, ScoredCard]]:
    """Each player's rank and best card, leader first. Equal players share a rank: 1, 2, 2, 4."""
    best: dict[int, ScoredCard] = {}
    for card in sorted(cards, key=lambda card: (card.race_key, card.player)):
        best.setdefault(card.player, card)
    ranked: list[tuple[int, ScoredCard]] = []
    for position, card in enumerate(best.values(), start=1):
        level = ranked and ranked[-1][1].rank_key == card.rank_key
        ranked.append((ranked[-1][0] if level else position, card))
    return ranked
