"""Cards as HTML, fast enough to make each viewer's own as a result comes in.

Templates are rendered once for each symbol and once for the frame. A card is then a join.
"""

import re
from collections.abc import Container, Iterable
from functools import cached_property
from typing import Any
from uuid import UUID

from django.template.loader import get_template, select_template
from django.utils.html import conditional_escape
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

    def fill(self, **values: Any) -> SafeString:
        pieces = self._pieces.copy()
        pieces[1::2] = [
            value if type(value := values[gap]) is SafeString else conditional_escape(value)
            for gap in pieces[1::2]
        ]
        return SafeString("".join(pieces))


def join(pieces: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(pieces))


class CardMarkup:
    def __init__(
        self, game: Game, play: Play, winning: Container[UUID] = (), *, fresh: bool = False
    ) -> None:
        """`fresh` cards are as they were dealt, with nothing marked."""
        self._fresh = fresh
        self._game, self._play = game, play
        self._winning = winning
        self._frames: dict[tuple[int, bool], Stencil] = {}

    def card(self, card: ScoredCard, owner: str) -> SafeString:
        state = len(card.needs), card.id in self._winning
        if state not in self._frames:
            self._frames[state] = Stencil(
                [f"{self._game.kind}/card.html", "core/card.html"],
                ["id", "short_id", "owner", "cells"],
                game=self._game,
                columns=self._play.columns,
                status="" if self._fresh else status(*state),
                won=state[1],
            )
        uid = SafeString(card.id)
        return self._frames[state].fill(
            id=uid,
            short_id=SafeString(uid[:5]),
            owner=owner,
            cells=join(map(self._cells.__getitem__, card.symbols)),
        )

    def needs(self, card: ScoredCard) -> SafeString:
        return join(map(self._chips.__getitem__, card.needs))

    @cached_property
    def _cells(self) -> dict[str, SafeString]:
        return self._each_symbol("cell")

    @cached_property
    def _chips(self) -> dict[str, SafeString]:
        return self._each_symbol("chip")

    def _each_symbol(self, part: str) -> dict[str, SafeString]:
        template = f"{self._game.kind}/{part}.html"
        return {
            symbol: render(template, fresh=self._fresh, **look)
            for symbol, look in self._play.looks().items()
        }


def status(left: int, won: bool = False) -> str:
    if won:
        return _("Winner")
    return _("%d to go") % left if left else _("Full")
