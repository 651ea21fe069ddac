"""Keeping the books: who has paid, voiding, and what has been handed over."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from sweepstake.accounts.models import User
from sweepstake.refusal import Refusal, confirm

from .. import books
from ..models import Game, Purchase
from ..standings import Standings
from .ledger import audit, log, publish, require_open, stop_selling, winner_change


@transaction.atomic
def set_paid(*, game: Game, players: Collection[int], paid: bool, by: User | None) -> int:
    """Returns how many changed."""
    game.lock()
    if not game.price:
        raise Refusal(_("This game is free, so there is nothing to pay."))
    purchases = Purchase.objects.filter(player__game=game, player__number__in=players)
    changing = list(purchases.exclude(paid=paid).values_list("player__number", flat=True))
    for number in changing:
        text = _("Marked player %d as paid.") if paid else _("Marked player %d as not paid.")
        audit(game, by, text % number)
    purchases.update(paid=paid)
    publish(game)  # a player's own page says what they owe
    return len(changing)


@transaction.atomic
def square_up(*, game: Game, player: int, amount: int, by: User | None) -> None:
    """Note that a balance has changed hands: a prize, a refund, or a prize given back.

    Player 0 is the charity. `amount` is the balance that the organiser saw.
    """
    game.lock()
    found = books.accounts(game, player__number=player)
    if amount != (found[0].balance if found else books.charity_balance(game)) or (
        player and not found
    ):
        raise Refusal(_("That amount has changed since you opened the page. Check it again."))
    if found:
        found[0].purchase.handed_over += amount
        found[0].purchase.save()
    else:
        game.given_to_charity += amount
    text = _("Gave %(amount)s to %(who)s.") if amount > 0 else _("Took %(amount)s from %(who)s.")
    audit(game, by, text % {"amount": game.spell(abs(amount)), "who": _who(player)})
    publish(game)


@transaction.atomic
def undo_square_up(*, game: Game, player: int, by: User | None) -> None:
    game.lock()
    Purchase.objects.filter(player__game=game, player__number=player).update(handed_over=0)
    if not player:
        game.given_to_charity = 0
    audit(game, by, _("Took back the note of what was handed to %s.") % _who(player))
    publish(game)


@transaction.atomic
def set_pay_note(*, game: Game, pay_note: str, by: User | None) -> None:
    game.lock()
    game.pay_note = pay_note
    audit(game, by, _("Changed the note on how to pay."))
    publish(game)


@transaction.atomic
def set_voided(
    *, game: Game, player: int, voided: bool, reason: str, by: User | None, accept: str = ""
) -> None:
    game.lock()
    require_open(game)
    before = Standings(game)
    holder = before.holders[player]
    if holder.voided == voided:
        raise Refusal(_("That has already been done."))
    if voided and game.started_at and holder.paid:
        raise Refusal(_("Play has started, so only an unpaid purchase can be voided."))
    if voided and any(player in winners for winners in before.winners.values()):
        raise Refusal(_("This purchase holds a prize, so it cannot be voided."))
    purchase = Purchase.objects.filter(player__game=game, player__number=player)
    purchase.update(voided=voided)
    purchase.filter(handed_over__gt=0).update(paid=False, handed_over=0)  # it had been refunded
    after = Standings(game)
    confirm(list(filter(None, [winner_change(before, after)])), accept)

    log(game, "void" if voided else "restore", {"player": player})
    text = _("Voided player %(number)d: %(why)s") if voided else _("Restored player %(number)d.")
    audit(game, by, text % {"number": player, "why": reason})
    if after.state.ends_sales(after.cards):
        stop_selling(game)
    publish(game)


def _who(player: int) -> str:
    return _("player %d") % player if player else _("the charity")
