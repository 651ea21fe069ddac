"""Checking the hash on a receipt, or saying what was pasted in its place."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core.markup import QUOTED
from games.core.models import LogEntry, Status

from .board import Board

_SHORTEST = 12  # characters of a hash


class Answer(NamedTuple):
    tone: str  # "success", "warning" or "error"
    headline: str
    detail: str = ""


def look_up(board: Board, typed: str) -> Answer:
    game, wanted = board.game, typed.removeprefix("#")
    entries = LogEntry.objects.exclude(game__status=Status.DRAFT).filter(hash__startswith=wanted)
    entry = entries.first() if len(wanted) >= _SHORTEST else None
    if entry and entry.game_id == game.pk:
        return _found(board, entry)
    hint = _("The hash is the long line below the IDs on your receipt.")
    if entry:
        return Answer("warning", _("That receipt is for another game: %s.") % entry.game)
    if owner := _owner_of(board, wanted):
        words = {"card": game.nouns.card, "name": owner}
        return Answer("warning", _("That is the ID of a %(card)s dealt to %(name)s.") % words, hint)
    if len(wanted) >= _SHORTEST and wanted in game.seal:
        return Answer("warning", _("That is this game’s seal."), hint)
    if not re.fullmatch("[0-9a-f]+", wanted):
        return Answer(
            "warning", _("That is not a receipt’s hash, which has only 0–9 and a–f."), hint
        )
    if len(wanted) < _SHORTEST:
        return Answer("warning", _("Type at least its first %d characters.") % _SHORTEST, hint)
    return Answer(
        "error",
        _("No deal in this game’s log has that hash."),
        _("Check it against your receipt. If it is right, the log has been rewritten."),
    )


def _found(board: Board, entry: LogEntry) -> Answer:
    holder = entry.event == "deal" and board.standings.holders.get(entry.data["player"])
    if not holder:
        return Answer("success", _("It is in the log."), _("It is entry %d.") % entry.number)
    words = {
        "entry": entry.number,
        "number": holder.number,
        "name": holder.name,
        "ids": ", ".join(uid[:QUOTED] for _position, uid, _symbols in entry.data["cards"]),
    }
    detail = _("Entry %(entry)d dealt these to player %(number)d, %(name)s: %(ids)s.") % words
    void = " " + _("That purchase is void.") if holder.voided else ""
    return Answer("success", _("It is in the log."), detail + void)


def _owner_of(board: Board, typed: str) -> str:
    """Several IDs may have been pasted together, or one without its hyphens."""
    start, standings = typed.replace("-", "")[:32], board.standings
    cards = (card for card in standings.dealt if card.id.hex.startswith(start))
    card = next(cards, None) if len(start) >= QUOTED - 1 else None
    return standings.holders[card.player].name if card else ""
