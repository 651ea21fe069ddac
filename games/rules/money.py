"""Dividing the pot, in whole pennies (or the currency's own smallest unit)."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

MAIN_PRIZE, SECOND_PRIZE = "main", "second"
CHARITY = "charity"  # paid to "player" 0


class Payout(NamedTuple):
    prize: str
    player: int
    amount: int


def divide(
    pot: int,
    shares: Mapping[str, int],
    winners: Mapping[str, Collection[int]],
    *,
    once_each: bool = True,
) -> list[Payout]:
    """Pay out exactly the pot. Shares are percentages; players are numbered as they bought.

    The main prize takes what is left: odd pennies between prizes, and prizes that nobody won.
    Unless it is `once_each`, a player who is listed twice for a prize gets two shares of it.
    """
    if sum(shares.values()) != 100:
        raise ValueError("Prize shares must add up to 100%")
    if not winners.get(MAIN_PRIZE):
        raise ValueError("The main prize has no winner")
    lesser = {
        prize: pot * share // 100
        for prize, share in shares.items()
        if prize != MAIN_PRIZE and winners.get(prize)
    }
    payouts = []
    for prize, amount in {MAIN_PRIZE: pot - sum(lesser.values()), **lesser}.items():
        players = sorted(set(winners[prize]) if once_each else winners[prize])
        each, odd = divmod(amount, len(players))
        amounts = Counter[int]()
        for place, player in enumerate(players):
            amounts[player] += each + (place < odd)
        payouts += [Payout(prize, player, total) for player, total in amounts.items()]
    return payouts
