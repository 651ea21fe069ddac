"""Withdrawing a purchase, and bringing it back. Neither may become a way to choose a winner."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from sweepstake.accounts.models import User
from sweepstake.refusal import Refusal, confirm

from .. import events
from ..history import history
from ..models import Game, Purchase
from ..standings import Standings
from .ledger import (
    announcing_standings,
    log,
    publish,
    record,
    require_open,
    stop_selling,
    winner_change,
)


@transaction.atomic
def set_voided(
    *, game: Game, player: int, voided: bool, reason: str, by: User | None, accept: str = ""
) -> None:
    game.lock()
    require_open(game)
    before = Standings(game)
    if before.holders[player].voided == voided:
        raise Refusal(_("That has already been done."))
    if reason_against := (why_not_void if voided else why_not_restore)(before, player):
        raise Refusal(reason_against)
    purchase = Purchase.objects.filter(player__game=game, player__number=player)
    with announcing_standings(game):
        purchase.update(voided=voided)
    # Someone who has had their refund owes the price again.
    refunded = purchase.filter(paid=True, handed_over=F("quantity") * game.price, handed_over__gt=0)
    refunded.update(paid=False, handed_over=0)
    after = Standings(game)
    confirm([winner_change(before, after)], accept)

    log(game, "void" if voided else "restore", {"player": player})
    record(events.Voided(game, player, reason) if voided else events.Restored(game, player), by)
    if after.state.ends_sales(after.cards):
        stop_selling(game)
    publish(game)


def why_not_void(standings: Standings, player: int) -> str:
    game = standings.game
    if not game.started_at:
        return ""
    purchase = Purchase.objects.get(player__game=game, player__number=player)
    if not game.price:
        return _("Play has started, so only an unpaid purchase can be voided, and this is free.")
    if purchase.paid or purchase.handed_over < 0:
        return _("Play has started, so only an unpaid purchase can be voided.")
    if any(player in winners for winners in standings.winners.values()):
        return _("This purchase holds a prize, so it cannot be voided.")
    if purchase.paid_in_play:
        return _("This purchase has been marked paid since play began, so it cannot be voided.")
    if history(game).has_held_a_prize(player):
        return _("This purchase has held a prize since play began, so it cannot be voided.")
    return ""


def why_not_restore(standings: Standings, player: int) -> str:
    game = standings.game
    if not (game.started_at and standings.holders[player].voided):
        return ""
    if not history(game, with_cards=False).can_restore(player):
        return _("There has been a result or a call since this void, so it cannot be undone.")
    return ""
