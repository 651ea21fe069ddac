"""Cards as HTML, fast enough to make each viewer's own as a result comes in.

Templates are rendered once for each symbol and once for the frame. A card is then a join.
The pieces are UTF-8 bytes: they go to a socket as they are, and a `str` that has not been through
`escaped` cannot be joined in by mistake.
"""

import re
import sys
from collections.abc import Collection, Hashable, Iterable
from functools import cached_property, lru_cache
from html import escape
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.template.loader import get_template, select_template
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.money import SECOND_PRIZE
from games.rules.scoring import ScoredCard

from .kinds import Play
from .models import Game

QUOTED = 5  # characters of a card's ID
_GAP = "\0"  # no form or file can bring one in


def render(template: str | list[str], **context: Any) -> SafeString:
    """Without the indentation, which every viewer would be sent on every change."""
    found = get_template(template) if isinstance(template, str) else select_template(template)
    return SafeString(re.sub(r"\s*[\r\n]\s*", " ", found.render(context)).strip())


class Stencil:
    """A template rendered once, with gaps that are filled many times. Gaps cannot be tested."""

    def __init__(self, template: str | list[str], gaps: Iterable[str], **context: Any) -> None:
        marked = {gap: SafeString(f"{_GAP}{gap}{_GAP}") for gap in gaps}
        parts = render(template, **context, **marked).replace("%", "%%").split(_GAP)
        self._pattern = "%b".join(parts[::2]).encode()
        self._in_order = itemgetter(*parts[1::2]) if parts[1::2] else lambda _pieces: ()

    def fill(self, **pieces: bytes) -> bytes:
        return self._pattern % self._in_order(pieces)


def escaped(text: str) -> bytes:
    return escape(text).encode()


def join(pieces: Iterable[bytes]) -> SafeString:
    """For a template to show."""
    return SafeString(b"".join(pieces).decode())


class CardMarkup:
    def __init__(
        self,
        game: Game,
        play: Play,
        winning: Collection[UUID] = (),
        *,
        fresh: bool = False,
        second: Collection[UUID] = (),
    ) -> None:
        """`fresh` cards are as they were dealt, with nothing marked."""
        self._fresh = fresh
        self._game, self._play = game, play
        self._winning, self._second = winning, second
        self._frames: dict[tuple[int, bool, bool], Stencil] = {}

    def card(self, card: ScoredCard, owner: str) -> SafeString:
        return join([self.piece(card, escaped(owner))])

    def piece(self, card: ScoredCard, owner: bytes) -> bytes:
        state = len(card.needs), self.has_won(card), self.is_second(card)
        if state not in self._frames:
            self._frames[state] = Stencil(
                [f"{self._game.kind}/card.html", "core/card.html"],
                ["id", "short_id", "owner", "cells"],
                game=self._game,
                columns=self._play.columns,
                status="" if self._fresh else self.status(card),
                won=state[1],
            )
        uid = str(card.id).encode()
        cells = b"".join(map(self._cells.__getitem__, card.symbols))
        return self._frames[state].fill(id=uid, short_id=uid[:QUOTED], owner=owner, cells=cells)

    def needs(self, card: ScoredCard) -> bytes:
        return b"".join(map(self._chips.__getitem__, card.needs))

    def has_won(self, card: ScoredCard) -> bool:
        return bool(self._winning) and card.id in self._winning

    def is_second(self, card: ScoredCard) -> bool:
        return bool(self._second) and card.id in self._second

    def status(self, card: ScoredCard) -> str:
        if self.is_second(card):
            return self._game.prize(SECOND_PRIZE).name
        return status(len(card.needs), self.has_won(card))

    def draws_like(self, earlier: "CardMarkup") -> bool:
        """Whether a card whose marks have not changed looks just as it did."""
        marks, before = self._play.state.marks, earlier._play.state.marks
        looks = earlier._play.looks()
        same_prizes = (self._winning, self._second) == (earlier._winning, earlier._second)
        return (same_prizes and self._game.slug == earlier._game.slug) and all(
            look == looks.get(symbol) or marks.get(symbol) != before.get(symbol)
            for symbol, look in self._play.looks().items()
        )

    @cached_property
    def _cells(self) -> dict[str, bytes]:
        return self._each_symbol("cell")

    @cached_property
    def _chips(self) -> dict[str, bytes]:
        return self._each_symbol("chip")

    def _each_symbol(self, part: str) -> dict[str, bytes]:
        template = f"{self._game.kind}/{part}.html"
        return {
            # Interned, as cards' symbols are, so that a look-up compares addresses alone.
            sys.intern(symbol): piece(template, fresh=self._fresh, **look)
            for symbol, look in self._play.looks().items()
        }


@lru_cache(maxsize=4096)
def piece(template: str, **context: Hashable) -> bytes:
    """A small template that depends on nothing but its context."""
    return render(template, **context).encode()


def status(left: int, won: bool = False) -> str:
    if won:
        return _("Winner")
    return _("%d to go") % left if left else _("Full")
