"""Cards as HTML, fast enough to make each viewer's own as a result comes in.

Templates are rendered once for each symbol and once for the frame. A card is then a join.
"""

import re
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from html import escape
from typing import Any
from uuid import UUID

from django.template.loader import get_template, select_template
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.scoring import ScoredCard

from .kinds import Play
from .models import Game

_GAP = "\0"  # no form or file can bring one in


def render(template: str | list[str], **context: Any) -> SafeString:
    """Without the indentation, which every viewer would be sent on every change."""
    found = get_template(template) if isinstance(template, str) else select_template(template)
    return SafeString(re.sub(r"\s*[\r\n]\s*", " ", found.render(context)).strip())


class Stencil:
    """A template rendered once, with gaps that are filled many times. Gaps cannot be tested."""

    def __init__(self, template: str | list[str], gaps: Iterable[str], **context: Any) -> None:
        marked = {gap: SafeString(f"{_GAP}{gap}{_GAP}") for gap in gaps}
        self._pieces = render(template, **context, **marked).split(_GAP)
        self._gaps = list(enumerate(self._pieces))[1::2]

    def fill(self, **values: object) -> SafeString:
        pieces = self._pieces.copy()
        for at, gap in self._gaps:
            value = values[gap]
            pieces[at] = value if type(value) is SafeString else _text(value)
        return SafeString("".join(pieces))


@lru_cache(maxsize=50_000, typed=True)
def _text(value: object) -> str:
    return escape(str(value))


def join(pieces: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(pieces))


class CardMarkup:
    def __init__(
        self, game: Game, play: Play, winning: Collection[UUID] = (), *, fresh: bool = False
    ) -> None:
        """`fresh` cards are as they were dealt, with nothing marked."""
        self._fresh = fresh
        self._game, self._play = game, play
        self._winning = winning
        self._frames: dict[tuple[int, bool], Stencil] = {}

    def card(self, card: ScoredCard, owner: str) -> SafeString:
        state = len(card.needs), bool(self._winning) and card.id in self._winning
        if state not in self._frames:
            self._frames[state] = Stencil(
                [f"{self._game.kind}/card.html", "core/card.html"],
                ["id", "short_id", "owner", "cells"],
                game=self._game,
                columns=self._play.columns,
                status="" if self._fresh else status(*state),
                won=state[1],
            )
        uid, short_id = ids(card.id)
        return self._frames[state].fill(
            id=uid,
            short_id=short_id,
            owner=owner,
            cells=SafeString("".join([self._cells[symbol] for symbol in card.symbols])),
        )

    def needs(self, card: ScoredCard) -> SafeString:
        return SafeString("".join([self._chips[symbol] for symbol in card.needs]))

    @cached_property
    def _cells(self) -> dict[str, SafeString]:
        return self._each_symbol("cell")

    @cached_property
    def _chips(self) -> dict[str, SafeString]:
        return self._each_symbol("chip")

    def _each_symbol(self, part: str) -> dict[str, SafeString]:
        template = f"{self._game.kind}/{part}.html"
        return {
            symbol: _symbol(template, fresh=self._fresh, **look)
            for symbol, look in self._play.looks().items()
        }


@lru_cache(maxsize=4096)
def _symbol(template: str, **look: Any) -> SafeString:
    return render(template, **look)


def ids(uid: UUID) -> tuple[SafeString, SafeString]:
    """In full, and as much as people quote."""
    text = str(uid)
    return SafeString(text), SafeString(text[:5])


def status(left: int, won: bool = False) -> str:
    if won:
        return _("Winner")
    return _("%d to go") % left if left else _("Full")
