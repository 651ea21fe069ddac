"""Numbers from a real bag, which may reach the server late, or more than once."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from django.db import transaction
from django.utils.translation import gettext as _

from games.core.models import Game
from sweepstake.accounts.models import User
from sweepstake.refusal import Refusal
from sweepstake.text import listed

from ..models import TypedNumber
from ._steps import begin, callable_ball
from .amending import insert
from .calling import call


class PlaceUnknown(Refusal):
    """Another host has called `meanwhile`, and only a person knows which ball came out first."""

    def __init__(self, meanwhile: Sequence[int]) -> None:
        numbers = listed(map(str, meanwhile))
        super().__init__(_("Another host has called %s. Where does this one belong?") % numbers)
        self.meanwhile = meanwhile


@transaction.atomic
def record(
    *,
    game: Game,
    key: str,
    ball: int | None,
    seen: Collection[int],
    before: int | None = None,
    by: User | None,
    accept: str = "",
) -> None:
    """Put a typed number among the calls, once for each `key`.

    `seen` is the calls that its host knew to have come first. It goes last or, to answer
    `PlaceUnknown`, ahead of the number `before`.
    """
    game.lock()
    if game.housie.typed_numbers.filter(key=key).exists():
        return
    _standings, state = begin(game)
    if not game.housie.real_bag:
        raise Refusal(_("The site draws the balls in this game."))
    TypedNumber.objects.create(setup=game.housie, key=key)
    if ball in state.calls and ball not in seen:
        return  # another host has typed the same ball
    ball = callable_ball(ball, state)
    if before:
        insert(game=game, ball=ball, before=before, by=by, accept=accept)
    elif meanwhile := list(takewhile(lambda each: each not in seen, reversed(state.calls))):
        raise PlaceUnknown(meanwhile[::-1])
    else:
        call(game=game, after=len(state.calls), ball=ball, by=by, accept=accept)
