"""Who holds what in a game, who leads and who wins. Derived afresh, never stored."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.money import MAIN_PRIZE, Payout
from games.rules.scoring import Award, ScoredCard, rank_players, score
from sweepstake.text import listed

from .models import Game, Purchase, Status


class Holder(NamedTuple):
    number: int
    name: str
    key: str  # who may act as this player: see `visitors`
    quantity: int
    paid: bool
    voided: bool


class Standings:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.play = game.rules.play(game)
        self.state = self.play.state
        rows = Purchase.objects.filter(player__game=game).values_list(
            "id",
            *("player__number", "player__user", "player__user__name"),
            *("player__guest_name", "player__guest_token"),
            *("quantity", "paid", "voided"),
        )
        by_purchase = {
            purchase: Holder(number, name or guest, f"u{user}" if user else f"g{token}", *rest)
            for purchase, number, user, name, guest, token, *rest in rows
        }
        self.holders = {holder.number: holder for holder in by_purchase.values()}
        # Read second: a purchase that lands in between is left out whole.
        self.dealt = [
            score(uid, by_purchase[purchase].number, symbols, self.state.marks)
            for purchase, uid, symbols in game.cards.values_list("purchase", "uid", "symbols")
            if purchase in by_purchase
        ]
        self.cards = [card for card in self.dealt if not self.holders[card.player].voided]

    @cached_property
    def playing(self) -> list[Holder]:
        return [holder for holder in self.holders.values() if not holder.voided]

    @cached_property
    def hands(self) -> dict[int, list[ScoredCard]]:
        hands = defaultdict(list)
        for card in self.dealt:
            hands[card.player].append(card)
        return dict(hands)

    @cached_property
    def pot(self) -> int:
        return self.game.price * sum(holder.quantity for holder in self.playing)

    @cached_property
    def ranking(self) -> list[tuple[int, ScoredCard]]:
        return rank_players(self.cards)

    @cached_property
    def awards(self) -> list[Award]:
        return [] if self.game.status == Status.CANCELLED else self.state.awards(self.cards)

    @cached_property
    def main_award(self) -> Award | None:
        return next((award for award in self.awards if award.prize == MAIN_PRIZE), None)

    @cached_property
    def winners(self) -> dict[str, list[int]]:
        return {award.prize: award.players for award in self.awards}

    @cached_property
    def payouts(self) -> list[Payout]:
        return self.state.payouts(self.pot, self.awards)

    @cached_property
    def decided(self) -> bool:
        return self.state.is_decided(self.cards, self.awards)

    @cached_property
    def why_not_settle(self) -> str:
        if not self.main_award:
            return _("Nobody has won yet.")
        if any(award.provisional for award in self.awards):
            return _(
                "The win is provisional: a match that kicked off no later has no result yet, or a "
                "tie is still open."
            )
        return "" if self.decided else _("The second prize is still to be won.")

    def names(self, players: list[int]) -> str:
        return listed(self.holders[number].name for number in players)
