"""Buying, paying and voiding."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.deck import DeckExhausted, Face
from games.rules.scoring import score
from sweepstake.accounts.models import User
from sweepstake.refusal import Refusal, confirm
from sweepstake.times import spell

from ..models import Card, Game, Player, Purchase
from ..standings import Standings
from .ledger import audit, end_sales, log, publish, require_open, winner_change


class AlreadyBought(Refusal):
    pass


@transaction.atomic
def buy(*, game: Game, user: User, quantity: int, seal: str = "") -> Purchase:
    """Deal a player's one batch. `seal` is that of the terms which the buyer saw."""
    game.lock()
    if game.players.filter(user=user).exists():
        raise AlreadyBought(_("You have already made your one purchase. Nothing more was dealt."))
    require_on_sale(game)
    if seal and seal != game.seal:
        raise Refusal(_("The terms have changed since you opened the page. Read them again."))
    if not 1 <= quantity <= game.batch_limit:
        raise Refusal(_("Choose from 1 to %d. Nothing was dealt.") % game.batch_limit)

    batch = _next_cards(game, quantity)
    player = Player.objects.create(game=game, number=game.players.count() + 1, user=user)
    dealt = [[position, str(face.id), list(face.symbols)] for position, face in batch.items()]
    entry = log(game, "deal", {"player": player.number, "quantity": quantity, "cards": dealt})
    purchase = Purchase.objects.create(
        player=player, quantity=quantity, paid=not game.price, receipt=entry.hash
    )
    Card.objects.bulk_create(
        Card(game=game, purchase=purchase, position=position, uid=uid, symbols=symbols)
        for position, (uid, symbols) in batch.items()
    )
    game.next_position = max(batch) + 1
    if game.started_at:  # a late card can be full as it is dealt
        play = game.rules.play(game)
        cards = [score(uid, player.number, symbols, play.marks) for uid, symbols in batch.values()]
        if play.ends_sales(cards):
            end_sales(game)
    publish(game)
    return purchase


def require_on_sale(game: Game) -> None:
    require_open(game)
    if not game.on_sale:
        when = min(filter(None, [game.sales_closed_at, game.sales_end]))
        raise Refusal(_("Sales closed on %s, so no cards were dealt.") % spell(when))


@transaction.atomic
def set_paid(*, game: Game, players: Collection[int], paid: bool, by: User | None) -> int:
    """Returns how many changed."""
    game.lock()
    if not game.price:
        raise Refusal(_("This game is free, so there is nothing to pay."))
    purchases = Purchase.objects.filter(player__game=game, player__number__in=players)
    changing = list(purchases.exclude(paid=paid).select_related("player"))
    for purchase in changing:
        text = _("Marked player %d as paid.") if paid else _("Marked player %d as not paid.")
        audit(game, by, text % purchase.player.number)
    purchases.update(paid=paid)
    publish(game)  # a player's own page says what they owe
    return len(changing)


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
    if voided and game.started_at:
        if holder.paid:
            raise Refusal(_("Play has started, so only an unpaid purchase can be voided."))
        if any(player in winners for winners in before.winners.values()):
            raise Refusal(_("This purchase holds a prize, so it cannot be voided."))
    Purchase.objects.filter(player__game=game, player__number=player).update(voided=voided)
    after = Standings(game)
    confirm(list(filter(None, [winner_change(before, after)])), accept)

    log(game, "void" if voided else "restore", {"player": player})
    text = _("Voided player %(number)d: %(why)s") if voided else _("Restored player %(number)d.")
    audit(game, by, text % {"number": player, "why": reason})
    if after.play.ends_sales(after.cards):
        end_sales(game)
    publish(game)


def _next_cards(game: Game, quantity: int) -> dict[int, Face]:
    dealt = set(game.cards.values_list("uid", flat=True))
    try:
        return game.rules.deal(
            game.terms, bytes(game.secret), start=game.next_position, quantity=quantity, dealt=dealt
        )
    except DeckExhausted as short:
        if not short.left:
            raise Refusal(_("Every different card has been sold. Nothing was dealt.")) from short
        text = ngettext(
            "The deck has only %d different card left. Nothing was dealt: choose fewer.",
            "The deck has only %d different cards left. Nothing was dealt: choose fewer.",
            short.left,
        )
        raise Refusal(text % short.left) from short
