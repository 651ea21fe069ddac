"""Who owes what, and who is to be paid. The site records money and never moves it."""

from collections import Counter
from dataclasses import dataclass

from .models import Status
from .standings import Holder, Standings


@dataclass(frozen=True)
class Account:
    holder: Holder
    cost: int
    won: int
    in_play: bool

    @property
    def debt(self) -> int:
        return self.cost if self.in_play and not self.holder.paid else 0

    @property
    def refund(self) -> int:
        return self.cost if self.holder.paid and not self.in_play else 0

    @property
    def to_pay_out(self) -> int:
        """A winner's debt comes out of their prize."""
        return max(self.won - self.debt, 0) + self.refund

    @property
    def to_collect(self) -> int:
        return max(self.debt - self.won, 0)


def accounts(standings: Standings, *, with_prizes: bool) -> list[Account]:
    game = standings.game
    won: Counter[int] = Counter()
    for payout in standings.payouts if with_prizes else ():
        won[payout.player] += payout.amount
    return [
        Account(
            holder,
            cost=holder.quantity * game.price,
            won=won[holder.number],
            in_play=not holder.voided and game.status != Status.CANCELLED,
        )
        for holder in standings.holders.values()
    ]
