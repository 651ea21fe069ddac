"""Setting up Housie, calling, claiming and marking."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core import actions as core
from games.core.actions import ledger
from games.core.models import Card, Game, Player, Prize, Status
from games.core.standings import Standings
from games.rules.housie import BALLS, Housie, ball_order
from games.rules.money import MAIN_PRIZE, SECOND_PRIZE
from sweepstake.accounts.models import User
from sweepstake.refusal import Refusal, confirm
from sweepstake.text import listed

from .models import KIND, AutomaticMarking, Call, Claim, Daub, Setup


class AlreadyCalled(Refusal):
    """A second click, or a second host, asked for the same ball."""


class PausedForWinner(Refusal):
    pass


@transaction.atomic
def save_draft(
    *,
    strips: bool = False,
    by_claim: bool = False,
    real_bag: bool = False,
    prizes: Sequence[Prize] = (),
    game: Game | None = None,
    by: User | None,
    **fields: Any,
) -> Game:
    game = game or Game(kind=KIND)
    if not prizes:
        prizes = [
            Prize(key=key, share=each.share)
            for key, each in game.rules.prizes.items()
            if each.share
        ]
    core.save_draft(game=game, prizes=prizes, by=by, **fields)
    game.housie = Setup(game=game, strips=strips, by_claim=by_claim, real_bag=real_bag)
    game.housie.save()
    return game


@transaction.atomic
def play_again(*, game: Game, by: User | None) -> Game:
    """Open a new game with the same settings. Asking twice gives the same one."""
    game.lock()
    setup = game.housie
    if game.status == Status.DRAFT:
        raise Refusal(_("This game is not open."))
    if not setup.next_game:
        numbered = re.fullmatch(r"(.+) ([0-9]{1,2})", game.name)
        name, number = (numbered[1], int(numbered[2])) if numbered else (game.name, 1)
        same = ("price", "currency", "batch_limit", "selling", "pay_note")
        setup.next_game = save_draft(
            name=f"{name[:75]} {number + 1}",
            prizes=[Prize(**each) for each in game.prizes.values("key", "share", "words")],
            by=by,
            **{field: getattr(game, field) for field in same},
            **game.rules.terms(game),
        )
        core.open_game(game=setup.next_game, by=by)
        setup.save()
        ledger.publish(game)
    return setup.next_game


@transaction.atomic
def call(
    *,
    game: Game,
    after: int,
    ball: int | None = None,
    automatic: bool = False,
    not_within: timedelta = timedelta(),
    by: User | None,
    accept: str = "",
) -> int:
    """Draw the next ball or, with a real bag, record it. `after` is how many the host has seen."""
    standings, state = _begin(game)
    setup, last = game.housie, game.housie.calls.last()
    if after != len(state.calls) or (last and abs(timezone.now() - last.at) < not_within):
        raise AlreadyCalled(_("That ball has just been called."))
    if standings.decided or state.finished:
        raise Refusal(_("The game is over: there is nothing left to win."))
    if not standings.cards:
        raise Refusal(_("Nobody has a ticket yet. The first ball closes sales."))
    if automatic and any(award.at == after for award in standings.awards):
        raise PausedForWinner(_("Paused for a winner."))
    if not game.started_at:
        game.started_at = timezone.now()
        confirm(list(filter(None, [ledger.stop_selling(game)])), accept)
        ledger.audit(game, by, _("Called the first ball."))
    if setup.real_bag:
        ball = _typed(ball, state)
    else:
        sales = game.log.filter(event__in=["close", "deal"]).values_list("hash", flat=True).last()
        ball = ball_order(bytes(game.secret), sales or "")[after]
    Call.objects.create(setup=setup, position=after + 1, ball=ball)
    ledger.log(game, "call", {"call": after + 1, "ball": ball})
    ledger.publish(game, same_players=True)
    return ball


@transaction.atomic
def correct(*, game: Game, was: int, ball: int | None, by: User | None, accept: str = "") -> None:
    """Change a number that was typed from a real bag or, with no `ball`, take back the last."""
    before, state = _begin(game)
    setup = game.housie
    if not setup.real_bag:
        raise Refusal(_("A drawn ball is never taken back."))
    if was not in state.calls:
        raise Refusal(_("%d has not been called.") % was)
    position = state.calls.index(was) + 1
    if ball is not None:
        setup.calls.filter(position=position).update(ball=_typed(ball, state))
        ledger.log(game, "correct", {"call": position, "ball": ball})
    elif position == len(state.calls):
        setup.calls.filter(position=position).delete()
        setup.claims.filter(after=position).update(after=position - 1)
        ledger.log(game, "uncall", {"call": position})
    else:
        raise Refusal(
            _("Only the last call can be taken back. Give the right number for this one.")
        )
    confirm(list(filter(None, [ledger.winner_change(before, Standings(game))])), accept)
    words = {"call": position, "old": was, "new": ball or _("nothing")}
    ledger.audit(game, by, _("Corrected call %(call)d from %(old)d to %(new)s.") % words)
    ledger.publish(game)


def claim(*, game: Game, card: UUID, by: User | None) -> str:
    """Claim whatever this ticket has completed. Returns what it wins."""
    with transaction.atomic():
        before, state = _begin(game)
        ticket = next((each for each in before.cards if each.id == card), None)
        if not (game.housie.by_claim and ticket):
            raise Refusal(_("That ticket cannot claim in this game."))
        if not state.calls:
            raise Refusal(_("No ball has been called yet."))
        after, row = len(state.calls), game.cards.get(uid=card)
        repeated = game.housie.claims.filter(card=row, after=after).exists()
        if not repeated:
            entry = {"card": str(card), "after": after}
            state = state.after("claim", entry)
            Claim.objects.create(setup=game.housie, card=row, after=after)
            ledger.log(game, "claim", entry)
            ledger.audit(game, by, _("Claimed for player %d.") % ticket.player)
            ledger.publish(game, same_players=True)
        # After the last ball a full house needs no claim, but its holder has made no false one.
        unasked = (MAIN_PRIZE, SECOND_PRIZE) if state.finished else ()
        held = [award for award in state.awards(before.cards) if ticket in award.cards]
        if won := [each.prize for each in held if each.at == after or each.prize in unasked]:
            return _prize_names(game, won)
        if repeated:
            raise Refusal(_("That ticket has already claimed on this ball."))
    # Outside the transaction, so that the false claim is remembered.
    raise Refusal(_("False claim: that ticket completes no open prize. Wait for the next ball."))


def mark(*, card: Card, ball: int, marked: bool) -> None:
    """No lock and no revision: a tap changes nothing that anyone else sees."""
    if not marked:
        Daub.objects.filter(card=card, ball=ball).delete()
    elif str(ball) in card.symbols and Call.objects.filter(setup=card.game_id, ball=ball).exists():
        Daub.objects.bulk_create([Daub(card=card, ball=ball)], ignore_conflicts=True)
    else:
        raise Refusal(_("%d has not been called.") % ball)


@transaction.atomic
def set_automatic_marking(*, player: Player, on: bool) -> None:
    if on:
        AutomaticMarking.objects.bulk_create(
            [AutomaticMarking(player=player)], ignore_conflicts=True
        )
    elif AutomaticMarking.objects.filter(player=player).delete()[0]:
        # What it marked stays marked.
        called = set(Call.objects.filter(setup=player.game_id).values_list("ball", flat=True))
        cards = player.purchase.cards.all()
        daubs = [
            Daub(card=c, ball=ball)
            for c in cards
            for ball in called.intersection(map(int, c.symbols))
        ]
        Daub.objects.bulk_create(daubs, ignore_conflicts=True)


def _begin(game: Game) -> tuple[Standings, Housie]:
    game.lock()
    ledger.require_open(game)
    standings = Standings(game)
    assert isinstance(standings.state, Housie)
    return standings, standings.state


def _prize_names(game: Game, keys: list[str]) -> str:
    return listed(game.prize(key).name for key in keys)


def _typed(ball: int | None, state: Housie) -> int:
    if ball is None or not 1 <= ball <= BALLS:
        raise Refusal(_("Type a number from 1 to 90."))
    if ball in state.calls:
        raise Refusal(_("%d has already been called.") % ball)
    return ball
