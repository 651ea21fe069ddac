"""Who owes what, and who is to be paid. The site records money and never moves it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.money import Payout
from sweepstake.accounts.models import User

from .models import Game, Order, Purchase, Status


@dataclass(frozen=True)
class Account:
    purchase: Purchase
    cost: int
    won: int
    in_play: bool

    @property
    def debt(self) -> int:
        return self.cost if self.in_play and not self.purchase.paid else 0

    @property
    def balance(self) -> int:
        """What the organiser still has to give them or, below zero, to collect."""
        refund = self.cost if self.purchase.paid and not self.in_play else 0
        return self.won + refund - self.debt - self.purchase.handed_over

    @property
    def to_pay_out(self) -> int:
        return max(self.balance, 0)

    @property
    def to_collect(self) -> int:
        return max(-self.balance, 0)

    @property
    def has_paid(self) -> bool:
        """In cash that has not been refunded, or out of a prize."""
        if not self.in_play:
            return self.purchase.paid and not self.purchase.handed_over
        return self.purchase.paid or self.won >= self.cost or not self.to_collect

    @property
    def collected(self) -> int:
        """How much of the price is covered, a prize that was set against it included."""
        if self.debt:
            return max(self.debt - self.to_collect, 0)
        return self.cost if self.has_paid else 0

    @property
    def owes_only_the_price(self) -> bool:
        return bool(self.debt) and not (self.won or self.purchase.handed_over)


def settled_payouts(game: Game) -> list[Payout]:
    """As the log has them, which is what settling froze."""
    entry = game.log.filter(event="settle").last() if game.status == Status.SETTLED else None
    return list(map(Payout._make, entry.data["payouts"])) if entry else []


def winnings(payouts: Iterable[Payout]) -> Counter[int]:
    """By player number. The charity is number 0."""
    won: Counter[int] = Counter()
    for payout in payouts:
        won[payout.player] += payout.amount
    return won


def accounts(
    game: Game, payouts: Iterable[Payout] | None = None, **filters: object
) -> list[Account]:
    won = winnings(settled_payouts(game) if payouts is None else payouts)
    purchases = Purchase.objects.filter(player__game=game, **filters)
    return [
        Account(
            purchase,
            cost=purchase.quantity * game.price,
            won=won[purchase.player.number],
            in_play=not purchase.voided and game.status != Status.CANCELLED,
        )
        for purchase in purchases.select_related("player__user")
    ]


def charity_balance(game: Game) -> int:
    return winnings(settled_payouts(game))[0] - game.given_to_charity


def balances(user: User) -> list[tuple[Game, int]]:
    """Each game in which someone is owed money or, below zero, owes it."""
    games = Game.objects.filter(players__user=user, price__gt=0)
    found = [(game, accounts(game, player__user=user)[0].balance) for game in games]
    orders = Order.objects.filter(user=user, lapsed=False).select_related("game")
    found += [(order.game, -order.quantity * order.game.price) for order in orders]
    return [(game, balance) for game, balance in found if balance]
