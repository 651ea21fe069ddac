"""Who holds what in a game, who leads and who wins. Derived afresh, never stored."""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.money import MAIN_PRIZE, Payout
from games.rules.scoring import Award, ScoredCard, rank_players, rescore, score
from games.rules.voiding import LateChange, deciding
from sweepstake.text import listed

from . import books
from .history import late_changes
from .models import Game, Purchase, Status
from .names import told_apart


class Holder(NamedTuple):
    number: int
    name: str
    key: str  # who may act as this player: see `visitors`
    quantity: int
    paid: bool
    voided: bool
    handed_over: int = 0
    has_namesake: bool = False  # and so `name` ends with their number


class Standings:
    def __init__(self, game: Game, earlier: "Standings | None" = None) -> None:
        """`earlier` standings of the same game save reading and scoring what has not changed."""
        self.game, self._roster = game, game.roster
        self.play = game.rules.play(game)
        self.state = self.play.state
        self.holders: dict[int, Holder]
        self._by_key: dict[str, Holder]
        self.dealt: list[ScoredCard] = []
        self.late_changes: list[LateChange]
        if earlier:
            self.late_changes = earlier.late_changes
            self.holders, self._by_key = earlier.holders, earlier._by_key
            self.dealt = rescore(earlier.dealt, earlier.state.marks, self.state.marks)
        if not earlier or earlier._roster != game.roster:
            known = len(earlier.holders) if earlier else 0
            self.late_changes = late_changes(game)  # first, so that it names only known players
            self.holders = _holders(game)
            self._by_key = {each.key: each for each in self.holders.values()}
            # Read second, and only for those players: a purchase that lands in between waits whole.
            player = "purchase__player__number"
            new = game.cards.filter(**{f"{player}__range": (known + 1, len(self.holders))})
            self.dealt += [
                score(uid, number, list(map(sys.intern, symbols)), self.state.marks)
                for number, uid, symbols in new.values_list(player, "uid", "symbols").iterator()
            ]
        void = {holder.number for holder in self.holders.values() if holder.voided}
        self.cards = (
            [card for card in self.dealt if card.player not in void] if void else self.dealt
        )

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
    def last_needed(self) -> Counter[str]:
        """For each symbol, how many cards it would fill."""
        return Counter(card.needs[0] for card in self.cards if len(card.needs) == 1)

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
        return self.state.payouts(self.pot, self.awards, decided=self.decided)

    @cached_property
    def payouts_so_far(self) -> list[Payout]:
        return self.state.payouts_so_far(self.pot, self.awards, self.decided)

    @cached_property
    def deciding_changes(self) -> set[LateChange]:
        """The late voids and restores without which a prize would go to other players."""
        if self.game.status == Status.CANCELLED:
            return set()
        void = {holder.number for holder in self.holders.values() if holder.voided}
        return deciding(self.late_changes, self.state, self.dealt, void)

    @cached_property
    def winning(self) -> Counter[int]:
        """What each player would be paid if an open game were settled as it stands."""
        is_open = self.game.status == Status.OPEN
        return books.winnings(self.payouts_so_far if is_open and self.awards else ())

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

    @property
    def stage(self) -> str:
        """Where the game stands, in a word or two, once it is no longer on sale."""
        if self.game.status != Status.OPEN:
            return self.game.get_status_display()
        if award := self.main_award:
            return _("Provisionally won") if award.provisional else _("Won")
        return _("In play") if self.game.started_at else _("Sales closed")

    def holder(self, keys: Sequence[str]) -> Holder | None:
        """The player whose cards the browser with these keys holds: see `visitors`."""
        for key in keys:
            if key in self._by_key:
                return self._by_key[key]
        return None

    def names(self, players: list[int]) -> str:
        return listed(self.holders[number].name for number in players)


def _holders(game: Game) -> dict[int, Holder]:
    rows = Purchase.objects.filter(player__game=game).values_list(
        *("player__number", "player__user", "player__user__name"),
        *("player__guest_name", "player__guest_token"),
        *("quantity", "paid", "voided", "handed_over"),
    )
    names = {number: name or guest for number, _user, name, guest, *_rest in rows}
    shown = told_apart(names)
    return {
        number: Holder(
            number,
            shown[number],
            f"u{user}" if user else f"g{token}",
            *rest,
            has_namesake=shown[number] != names[number],
        )  # type: ignore[misc]
        for number, user, _name, _guest, token, *rest in rows
    }
