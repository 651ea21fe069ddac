"""The steps that verbs are made of, here and in each kind of game. All need the game's lock."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.rules import chain
from sweepstake.accounts.models import User
from sweepstake.refusal import Refusal
from sweepstake.text import some_of

from ..kinds import Json
from ..models import Game, GameAudit, LogEntry, Status
from ..standings import Standings
from ._rows import insert
from .lookups import end_of_log


def require_open(game: Game) -> None:
    reasons = {
        Status.DRAFT.value: _("This game is not open."),
        Status.SETTLED.value: _("This game is over: it has been settled."),
        Status.CANCELLED.value: _("This game has been cancelled."),
    }
    if game.status in reasons:
        raise Refusal(reasons[game.status])


def log(game: Game, event: str, data: Json) -> LogEntry:
    return log_all(game, event, [data])[0]


def log_all(game: Game, event: str, each: Iterable[Json]) -> list[LogEntry]:
    last, previous = end_of_log(game)
    at = timezone.now().replace(microsecond=0)
    entries = []
    for number, data in enumerate(each, start=last + 1):
        fields: Json = {"number": number, "at": at, "event": event, "data": data}
        previous = chain.link(previous, **fields)
        entries.append(LogEntry(game=game, hash=previous, **fields))
    insert(entries)
    return entries


def audit(game: Game, by: User | None, text: str) -> None:
    GameAudit.objects.create(game=game, by=by, text=text)


def publish(game: Game, *, same_players: bool = False, only: list[str] | None = None) -> None:
    """Save the game as a new revision, which is what makes open pages change."""
    game.revision += 1
    game.roster += not same_players
    game.save(update_fields=only and [*only, "revision", "roster"])


def end_sales(game: Game) -> None:
    if not game.sales_closed_at:
        game.sales_closed_at = log(game, "close", {}).at


def stop_selling(game: Game) -> str:
    """Play has gone too far for any deal. Returns a warning if that makes orders lapse."""
    end_sales(game)
    waiting = game.orders.filter(lapsed=False)
    names = some_of(list(waiting.values_list("user__name", flat=True)))
    waiting.update(lapsed=True)
    text = _("In “%(game)s”, the unpaid orders of %(names)s lapse, and will never be dealt.")
    return text % {"game": game.name, "names": names} if names else ""


def winner_change(before: Standings, after: Standings) -> str:
    """A warning if the prizes go to other players, or else nothing."""
    if before.winners == after.winners:
        return ""
    game, changes = after.game, []
    for prize in game.prize_list:
        old, new = (each.winners.get(prize.key, []) for each in (before, after))
        if old != new:
            words = {
                "old": before.names(old) or _("nobody"),
                "new": after.names(new) or _("nobody"),
            }
            change = _("from %(old)s to %(new)s") % words
            changes.append(f"{prize.name}, {change}" if len(game.prize_list) > 1 else change)
    words = {"game": game.name, "changes": "; ".join(changes)}
    return _("This changes who wins “%(game)s”: %(changes)s.") % words


def show_new_name(user: User, **kwargs: Any) -> None:
    games = Game.objects.filter(pk__in=user.players.values("game"))
    locked = list(games.order_by("id").select_for_update().values_list("id", flat=True))
    Game.objects.filter(pk__in=locked).update(revision=F("revision") + 1, roster=F("roster") + 1)
