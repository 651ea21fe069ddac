"""One revision of a game, worked out and rendered once for everyone who is watching."""

import heapq
import threading
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.core.markup import CardMarkup, Stencil, ids, join, render, status
from games.core.models import Game, Order, PrizeLine, Status
from games.core.standings import Holder, Standings
from games.rules.scoring import Award, ScoredCard

TOP = 10  # rows that every viewer is sent, however many play
_NAMED_WINNERS = 10
_SHOWN_WINNING_CARDS = 3
_ON_THE_BIG_SCREEN = 7
_KEPT = 32  # games

Regions = dict[str, SafeString]


class Win(NamedTuple):
    award: Award
    prize: PrizeLine
    names: str
    players: int
    how: str
    shares: list[tuple[str, str]]
    cards: SafeString


class Board:
    """Once made, it needs no database, so the stream can use it between sends."""

    standings: Standings

    def __init__(self, game: Game, earlier: "Board | None" = None) -> None:
        self.game = game
        self.standings = standings = Standings(game, earlier.standings if earlier else None)
        self.on_sale = game.on_sale
        due = [standings.play.changes_at, game.sales_end if self.on_sale else None]
        self.expires = min(filter(None, due), default=None)
        self.version = f"{game.revision}.{int(self.expires.timestamp()) if self.expires else 0}"
        self._winning = (
            {card.id for card in standings.main_award.cards} if standings.main_award else set()
        )
        self.markup = CardMarkup(game, standings.play, self._winning)
        self._stencils: dict[tuple[Any, ...], Stencil] = {}
        self._regions: dict[tuple[str, str], SafeString] = {}
        self._orders = {f"u{order.user_id}": order for order in game.orders.all()}

    def region(self, name: str, folder: str = "regions") -> SafeString:
        """A part of a page that is the same for everyone."""
        if (folder, name) not in self._regions:
            templates = [f"{app}/{folder}/{name}.html" for app in (self.game.kind, "leaderboard")]
            # In the site's zone, not that of whoever asked first. Browsers rewrite the times.
            with timezone.override(None):
                self._regions[folder, name] = render(
                    templates, board=self, game=self.game, news=lambda: self._news
                )
        return self._regions[folder, name]

    def shared(self, screen: str) -> Regions:
        return {name: self.region(name) for name in self.game.rules.screens[screen]}

    @cached_property
    def _news(self) -> dict[str, Any]:
        return self.standings.play.news(self.standings)

    def is_current(self, revision: int) -> bool:
        expired = self.expires and self.expires <= timezone.now()
        return revision == self.game.revision and not expired

    def holder(self, keys: Sequence[str]) -> Holder | None:
        return next(filter(None, map(self._holders.get, keys)), None)

    def personal(self, keys: Sequence[str]) -> Regions:
        """The parts that are for the browser with these keys: see `games.core.visitors`."""
        if not (holder := self.holder(keys)):
            order = next(filter(None, map(self._orders.get, keys)), None)
            return {
                "mine": self._order(order) if order else self.region("visitor"),
                "own": SafeString(),
            }
        place = self._places.get(holder.number)
        own_row = (
            self._row(*self.standings.ranking[place]) if place and place >= TOP else SafeString()
        )
        return {"mine": self._hand(holder, place), "own": own_row}

    def rows(self, start: int = 0, stop: int = TOP) -> SafeString:
        return join(self._row(rank, card) for rank, card in self.standings.ranking[start:stop])

    def card(self, card: ScoredCard) -> SafeString:
        return self.markup.card(card, self.standings.holders[card.player].name)

    def leaders(self) -> SafeString:
        return self.rows(0, _ON_THE_BIG_SCREEN)

    def closest(self) -> SafeString:
        cards = heapq.nsmallest(
            _SHOWN_WINNING_CARDS, self.standings.cards, lambda card: card.race_key
        )
        return join(map(self.card, cards))

    @property
    def has_more_rows(self) -> bool:
        return len(self.standings.ranking) > TOP

    @cached_property
    def wins(self) -> list[Win]:
        return list(map(self._win, self.standings.awards))

    @cached_property
    def wall(self) -> list[ScoredCard]:
        """Every card in play, the closest first."""
        return sorted(self.standings.cards, key=lambda card: card.race_key)

    def search(self, text: str) -> list[ScoredCard]:
        """By any part of a name, or the start of a Board ID."""
        wanted = " ".join(text.casefold().split())
        named = {each.number for each in self.standings.playing if wanted in each.name.casefold()}
        start = wanted.removeprefix("#")
        return [
            card for card in self.wall if card.player in named or str(card.id).startswith(start)
        ]

    @cached_property
    def _holders(self) -> dict[str, Holder]:
        return {each.key: each for each in self.standings.holders.values()}

    @cached_property
    def _winners(self) -> set[int]:
        return {player for players in self.standings.winners.values() for player in players}

    @cached_property
    def _places(self) -> dict[int, int]:
        return {card.player: place for place, (_rank, card) in enumerate(self.standings.ranking)}

    def _hand(self, holder: Holder, place: int | None) -> SafeString:
        owes = not (holder.paid or holder.voided) and self.game.status == Status.OPEN
        play = self.standings.play
        stencil = self._stencil(
            "leaderboard/hand.html",
            ("rank", "cards", "badge", "advice"),
            voided=holder.voided,
            quantity=holder.quantity,
            owes=self.game.price * holder.quantity if owes else 0,
            won=holder.number in self._winners,
        )
        live_cards = [] if self.game.rules.marked_by_hand else self.standings.hands[holder.number]
        return stencil.fill(
            rank=0 if place is None else self.standings.ranking[place][0],
            cards=join([self.markup.card(card, holder.name) for card in live_cards]),
            badge="" if holder.voided else play.badge(holder.number),
            advice=play.advice(holder.number),
        )

    def _order(self, order: Order) -> SafeString:
        state = {"quantity": order.quantity, "owes": order.quantity * self.game.price}
        return self._stencil("leaderboard/order.html", (), lapsed=order.lapsed, **state).fill()

    def _row(self, rank: int, card: ScoredCard) -> SafeString:
        stencil = self._stencil(
            "leaderboard/row.html",
            ("rank", "player", "name", "id", "short_id", "needs", "badge"),
            left=len(card.needs),
            filled=self.standings.play.when(card.last_mark) if card.full else "",
            won=card.id in self._winning,
        )
        uid, short_id = ids(card.id)
        return stencil.fill(
            rank=rank,
            player=card.player,
            name=self.standings.holders[card.player].name,
            id=uid,
            short_id=short_id,
            needs=self.markup.needs(card),
            badge=self.standings.play.badge(card.player),
        )

    def _stencil(self, template: str, gaps: tuple[str, ...], **state: Any) -> Stencil:
        key = (template, *state.values())
        if key not in self._stencils:
            if "left" in state:
                state["status"] = status(state["left"], state["won"])
            self._stencils[key] = Stencil(template, gaps, board=self, game=self.game, **state)
        return self._stencils[key]

    def _win(self, award: Award) -> Win:
        standings, players = self.standings, award.players
        names = standings.names(players)
        if len(players) > _NAMED_WINNERS:
            names = _("%d players") % len(players)
        paid = [payout for payout in standings.payouts if payout.prize == award.prize]
        return Win(
            award,
            self.game.prize(award.prize),
            names,
            len(players),
            how=standings.play.explain(award),
            shares=[
                (standings.holders[payout.player].name, self.game.spell(payout.amount))
                for payout in paid[:_NAMED_WINNERS]
            ],
            cards=join(map(self.card, award.cards[:_SHOWN_WINNING_CARDS])),
        )


_boards: dict[int, Board] = {}
_building = threading.Lock()


def board_of(game: Game) -> Board:
    if board := _kept(game):
        return board
    with _building:
        # Those who queued here during a rush of purchases share the next board.
        game = Game.objects.get(pk=game.pk)
        board = _kept(game) or Board(game, _earlier(game))
        _boards.pop(game.pk, None)
        _boards[game.pk] = board
        if len(_boards) > _KEPT:
            del _boards[next(iter(_boards))]
        return board


def _earlier(game: Game) -> Board | None:
    board = _boards.get(game.pk)
    # An id can be used again after a rollback, and a restore takes revisions back.
    same_game = board and board.game.created_at == game.created_at
    return board if board and same_game and board.game.revision <= game.revision else None


def _kept(game: Game) -> Board | None:
    board = _earlier(game)
    return board if board and board.is_current(game.revision) else None
