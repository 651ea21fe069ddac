"""Who holds what in a game, who leads and who wins. Derived afresh, never stored."""

from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.money import MAIN_PRIZE, Payout, divide
from games.rules.scoring import Award, ScoredCard, rank_players, score
from sweepstake.text import listed

from .models import Game, Purchase, Status


class Holder(NamedTuple):
    number: int
    name: str
    user_id: int | None
    quantity: int
    paid: bool
    voided: bool


class Standings:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.play = game.rules.play(game)
        purchases = Purchase.objects.filter(player__game=game).values_list(
            "id",
            "player__number",
            "player__user__name",
            "player__user",
            "quantity",
            "paid",
            "voided",
        )
        by_purchase = {row[0]: Holder._make(row[1:]) for row in purchases}
        self.holders = {holder.number: holder for holder in by_purchase.values()}
        # Read second: a purchase that lands in between is left out whole.
        self.dealt = [
            score(uid, by_purchase[purchase].number, symbols, self.play.marks)
            for purchase, uid, symbols in game.cards.values_list("purchase", "uid", "symbols")
            if purchase in by_purchase
        ]
        self.cards = [card for card in self.dealt if not self.holders[card.player].voided]

    @cached_property
    def playing(self) -> list[Holder]:
        return [holder for holder in self.holders.values() if not holder.voided]

    @cached_property
    def pot(self) -> int:
        return self.game.price * sum(holder.quantity for holder in self.playing)

    @cached_property
    def ranking(self) -> list[tuple[int, ScoredCard]]:
        return rank_players(self.cards)

    @cached_property
    def awards(self) -> list[Award]:
        return [] if self.game.status == Status.CANCELLED else self.play.awards(self.cards)

    @cached_property
    def main_award(self) -> Award | None:
        return next((award for award in self.awards if award.prize == MAIN_PRIZE), None)

    @cached_property
    def winners(self) -> dict[str, list[int]]:
        return {award.prize: award.players for award in self.awards}

    @cached_property
    def payouts(self) -> list[Payout]:
        if not self.main_award:
            return []
        shares = {prize["key"]: prize["share"] for prize in self.game.terms["prizes"]}
        return divide(self.pot, shares, self.winners)

    @cached_property
    def why_not_settle(self) -> str:
        if not self.main_award:
            return _("Nobody has won yet.")
        if any(award.provisional for award in self.awards):
            return _(
                "The win is provisional: a match that kicked off no later has no result yet, or a "
                "tie is still open."
            )
        return ""

    def names(self, players: list[int]) -> str:
        return listed(self.holders[number].name for number in players)
