"""Putting right the calls from a real bag."""

from collections.abc import Iterator
from itertools import pairwise

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.actions import ledger
from games.core.models import Game
from games.core.standings import Standings
from games.rules.housie import Housie
from sweepstake.accounts.models import User
from sweepstake.refusal import Refusal, confirm

from .. import events
from ..models import Call, Claim, Setup
from ._steps import begin, callable_ball


class AlreadyAmended(Refusal):
    """A double tap, or a second host, asked for a change that has been made."""


@transaction.atomic
def correct(*, game: Game, was: int, ball: int | None, by: User | None, accept: str = "") -> None:
    """Change a number that was typed from a real bag or, with no `ball`, take it out."""
    before, state = _begin_amending(game)
    if was not in state.calls:
        if (ball is None or ball in state.calls) and (was, ball) in _replacements(game):
            raise AlreadyAmended
        raise Refusal(_("%d has not been called.") % was)
    position, warnings = state.calls.index(was) + 1, []
    if ball is not None:
        _amend(game, state, "correct", call=position, ball=callable_ball(ball, state))
    elif position == len(state.calls):
        _amend(game, state, "uncall", call=position)
    else:
        _amend(game, state, "remove", call=position)
        warnings.append(events.LaterCallsMoveUp(game, was))
    confirm([*warnings, ledger.winner_change(before, Standings(game))], accept)
    ledger.record(events.CallCorrected(game, position, was, ball), by)
    ledger.publish(game)


@transaction.atomic
def insert(*, game: Game, ball: int, before: int, by: User | None, accept: str = "") -> None:
    """Record a ball that was missed. It came out of the bag just ahead of the number `before`."""
    earlier, state = _begin_amending(game)
    if (ball, before) in pairwise(state.calls):
        raise AlreadyAmended
    if before not in state.calls:
        raise Refusal(_("%d has not been called.") % before)
    entry = {"call": state.calls.index(before) + 1, "ball": callable_ball(ball, state)}
    _amend(game, state, "insert", **entry)
    confirm([ledger.winner_change(earlier, Standings(game))], accept)
    ledger.record(events.CallInserted(game, **entry), by)
    ledger.publish(game)


def _begin_amending(game: Game) -> tuple[Standings, Housie]:
    begun = begin(game)
    if not game.housie.real_bag:
        raise Refusal(_("A drawn ball is never taken back."))
    return begun


def _amend(game: Game, state: Housie, event: str, **data: int) -> None:
    """Log the change, and store the calls and claims that the rules make of it."""
    with ledger.announcing_standings(game):
        _store(game.housie, state.after(event, data))
        ledger.log(game, event, data)


def _store(setup: Setup, amended: Housie) -> None:
    called_at = dict(setup.calls.values_list("ball", "at"))
    # Written afresh, because positions are unique and so cannot all shift in one update.
    setup.calls.all().delete()
    Call.objects.bulk_create(
        Call(setup=setup, position=position, ball=ball, at=called_at.get(ball, timezone.now()))
        for position, ball in enumerate(amended.calls, start=1)
    )
    claims = list(setup.claims.all())
    for row, claim in zip(claims, amended.claims, strict=True):
        row.after = claim.after
    Claim.objects.bulk_update(claims, ["after"])


def _replacements(game: Game) -> Iterator[tuple[int, int | None]]:
    """Each number that has left the calls, with the one that took its place."""
    state = Housie(game.terms)
    for entry in game.log.filter(event__in=["call", "insert", "correct", "uncall", "remove"]):
        if entry.event not in ("call", "insert"):
            yield state.calls[entry.data["call"] - 1], entry.data.get("ball")
        state = state.after(entry.event, entry.data)
