"""A game's public log, in words."""

from collections.abc import Iterable
from datetime import datetime

from django.utils.translation import gettext as _

from games.core import kinds
from games.core.models import Game, LogEntry
from sweepstake.times import spell


def described(game: Game, entries: Iterable[LogEntry]) -> list[tuple[LogEntry, str]]:
    own = kinds.of(game).describe(game)
    return [(entry, _text(game, entry) or own(entry.event, entry.data)) for entry in entries]


def _text(game: Game, entry: LogEntry) -> str:
    data = entry.data
    match entry.event:
        case "open":
            return _("Opened, with the seal %s….") % (data["seal"][:12],)
        case "deal":
            ids = ", ".join(uid[:5] for _position, uid, _symbols in data["cards"])
            return _("Player %(number)d was dealt %(ids)s.") % {
                "number": data["player"],
                "ids": ids,
            }
        case "void":
            return _("The purchase of player %d was voided.") % (data["player"],)
        case "move":
            return _("The desk sale to player %d was moved to someone else.") % (data["player"],)
        case "attach":
            return _("Player %d put their cards into an account.") % (data["player"],)
        case "restore":
            return _("The purchase of player %d was restored.") % (data["player"],)
        case "outside":
            return _("The outside number was given as %s.") % ", ".join(map(str, data["numbers"]))
        case "deadline" if data["deadline"]:
            when = spell(datetime.fromisoformat(data["deadline"]), "full")
            return _("The deadline was set to %s.") % when
        case "settle":
            return _("Settled, with a pot of %s. The secret was revealed.") % game.spell(
                data["pot"]
            )
    return {
        "deadline": _("The deadline was removed."),
        "close": _("Sales closed."),
        "freeze": _("Everything was frozen, to wait for the outside number."),
        "withdraw": _("Taken back to draft before any sale."),
        "cancel": _("Cancelled."),
    }.get(entry.event, "")
