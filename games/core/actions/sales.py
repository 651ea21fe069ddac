"""The three ways to sell: on trust, by an order that is dealt when paid, and at the desk."""

from contextlib import suppress
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.deck import DeckExhausted, Face
from games.rules.scoring import score
from sweepstake.accounts.models import User, new_token
from sweepstake.accounts.names import skeleton
from sweepstake.refusal import Refusal, confirm
from sweepstake.times import spell

from ..models import Card, Game, Order, Player, Purchase, Selling
from . import lookups
from .ledger import audit, log, publish, require_open, stop_selling


class AlreadyBought(Refusal):
    pass


@transaction.atomic
def buy(*, game: Game, user: User, quantity: int, seal: str = "") -> Purchase | Order:
    """A player's one batch. `seal` is that of the terms which the buyer saw."""
    game.lock()
    if lookups.has_bought(game, user):
        raise AlreadyBought(_("You have already made your one purchase. Nothing more was dealt."))
    if game.selling == Selling.PREPAID and game.orders.filter(user=user, lapsed=False).exists():
        raise AlreadyBought(_("You have already placed your one order."))
    _require_on_sale(game, quantity)
    if seal and seal != game.seal:
        raise Refusal(_("The terms have changed since you opened the page. Read them again."))
    if game.selling == Selling.DESK:
        raise Refusal(_("This game is sold only at the organiser’s desk."))
    if game.selling == Selling.TRUST:
        return _deal(game, Player(user=user), quantity)
    publish(game)
    return Order.objects.create(game=game, user=user, quantity=quantity)


@transaction.atomic
def fill_order(*, game: Game, order: int, by: User | None) -> Purchase:
    """It has been paid for, so deal it. One placed in time outlasts the deadline."""
    game.lock()
    require_open(game)
    waiting = game.orders.filter(pk=order, lapsed=False).first()
    if not waiting:
        raise Refusal(_("That order has been dealt or cancelled, or has lapsed."))
    purchase = _deal(game, Player(user=waiting.user), waiting.quantity, paid=True)
    audit(game, by, _("Took payment for an order, and dealt player %d.") % purchase.player.number)
    return purchase


@transaction.atomic
def cancel_order(*, game: Game, order: int, by: User | None) -> None:
    """Nothing was dealt, so its buyer may order again."""
    game.lock()
    if not game.orders.filter(pk=order).delete()[0]:
        raise Refusal(_("That order has been dealt or cancelled, or has lapsed."))
    audit(game, by, _("Cancelled an order."))
    publish(game)


@transaction.atomic
def sell(
    *,
    game: Game,
    user: User | None = None,
    name: str = "",
    quantity: int,
    paid: bool,
    by: User | None,
    accept: str = "",
) -> Purchase:
    """At the desk, to an account or else to a name."""
    game.lock()
    _require_on_sale(game, quantity)
    player = _holder(game, Player(at_desk=True), user, name, accept)
    purchase = _deal(game, player, quantity, paid=paid)
    text = (
        _("Sold to player %d at the desk, paid.") if paid else _("Sold to player %d at the desk.")
    )
    audit(game, by, text % player.number)
    return purchase


@transaction.atomic
def move(
    *,
    game: Game,
    player: int,
    user: User | None = None,
    name: str = "",
    by: User | None,
    accept: str = "",
) -> Player:
    """Give a desk sale to the person for whom it was meant."""
    game.lock()
    require_open(game)
    holder = game.players.get(number=player)
    if game.started_at:
        raise Refusal(_("Play has started, so a sale can no longer be moved."))
    if not holder.at_desk:
        raise Refusal(_("Only a sale made at the desk can be moved."))
    _require_no_order(game, user)
    _holder(game, holder, user, name, accept).save()
    log(game, "move", {"player": player})
    audit(game, by, _("Moved the sale of player %d to someone else.") % player)
    publish(game)
    return holder


@transaction.atomic
def attach(*, game: Game, token: str, user: User) -> None:
    """Put the cards of a private link into an account."""
    game.lock()
    guest = game.players.filter(user=None, guest_token=token).first()
    if not guest:
        raise Refusal(_("This link no longer works. Ask your organiser."))
    if lookups.has_bought(game, user):
        raise Refusal(_("Your account has already bought in this game, and each buys only once."))
    _require_no_order(game, user)
    guest.user, guest.guest_name, guest.guest_token = user, "", ""
    guest.save()
    log(game, "attach", {"player": guest.number})
    audit(game, user, _("Attached player %d to their account.") % guest.number)
    publish(game)


@transaction.atomic
def erase_guest(*, game: Game, player: int, by: User | None) -> None:
    """Forget the name of someone who bought with no account, and end their link."""
    game.lock()
    guest = game.players.filter(number=player, user=None)
    if not guest.update(guest_name=_("Former colleague"), guest_token=new_token()):
        raise Refusal(_("This player has an account. Erase that, under People."))
    audit(game, by, _("Erased the name of player %d.") % player)
    publish(game)


def _require_on_sale(game: Game, quantity: int) -> None:
    require_open(game)
    if not game.on_sale:
        when = min(filter(None, [game.sales_closed_at, game.sales_end]))
        words = {"when": spell(when), "cards": game.nouns.cards}
        raise Refusal(_("Sales closed on %(when)s, so no %(cards)s were dealt.") % words)
    if not 1 <= quantity <= game.batch_limit:
        raise Refusal(_("Choose from 1 to %d. Nothing was dealt.") % game.batch_limit)


def _require_no_order(game: Game, user: User | None) -> None:
    if game.orders.filter(user=user, lapsed=False).exists():
        raise Refusal(_("%s has an order in this game. An organiser must cancel it first.") % user)


def _holder(game: Game, player: Player, user: User | None, name: str, accept: str) -> Player:
    if bool(user) == bool(name):
        raise Refusal(_("Choose an account or type a name, but not both."))
    others = game.players.exclude(pk=player.pk).select_related("user")
    if user and others.filter(user=user).exists():
        raise Refusal(_("%s has already made their one purchase.") % user)
    shape = skeleton(user.name if user else name)
    warnings = [
        _("%(name)s has already bought, as player %(number)d. Is this someone else?")
        % {"name": other.name, "number": other.number}
        for other in others
        if skeleton(other.name) == shape
    ]
    if not (user or warnings):
        accounts = User.objects.values_list("name", "email")
        text = _("%s has an account (%s), and could buy again with it. Is this someone else?")
        warnings = [text % each for each in accounts if skeleton(each[0]) == shape]
    if user and game.orders.filter(user=user, lapsed=False).exists():
        warnings.append(_("This takes the place of the order that %s has placed.") % user)
    confirm(warnings, accept)
    player.user, player.guest_name, player.guest_token = user, name, "" if user else new_token()
    return player


def _deal(game: Game, player: Player, quantity: int, *, paid: bool = False) -> Purchase:
    batch = _next_cards(game, quantity)
    player.game, player.number = game, lookups.count_players(game) + 1
    player.save()
    if player.user and game.selling == Selling.PREPAID:
        game.orders.filter(user=player.user).delete()
    dealt = [[position, str(face.id), list(face.symbols)] for position, face in batch.items()]
    entry = log(game, "deal", {"player": player.number, "quantity": quantity, "cards": dealt})
    purchase = Purchase.objects.create(
        player=player, quantity=quantity, paid=paid or not game.price, receipt=entry.hash
    )
    Card.objects.bulk_create(
        Card(game=game, purchase=purchase, position=position, uid=uid, symbols=symbols)
        for position, (uid, symbols) in batch.items()
    )
    game.next_position = max(batch) + 1
    if game.started_at:  # a late card can be full as it is dealt
        state = game.rules.play(game).state
        if state.ends_sales([score(uid, 0, each, state.marks) for uid, each in batch.values()]):
            stop_selling(game)
    publish(game, only=["next_position", "sales_closed_at"])
    return purchase


def _next_cards(game: Game, quantity: int) -> dict[int, Face]:
    secret, start = bytes(game.secret), game.next_position
    deal = partial(game.rules.deal, game.terms, secret, start=start, quantity=quantity)
    # Repeats are rare, and a big game has too many IDs to load for every sale.
    with suppress(DeckExhausted):
        batch = deal(dealt=())
        if not lookups.any_dealt(game, [face.id for face in batch.values()]):
            return batch
    try:
        return deal(dealt=set(game.cards.values_list("uid", flat=True)))
    except DeckExhausted as short:
        if not short.left:
            raise Refusal(_("Every different card has been sold. Nothing was dealt.")) from short
        text = ngettext(
            "The deck has only %d different card left. Nothing was dealt: choose fewer.",
            "The deck has only %d different cards left. Nothing was dealt: choose fewer.",
            short.left,
        )
        raise Refusal(text % short.left) from short
