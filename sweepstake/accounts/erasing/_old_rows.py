"""Audit rows from before there were events. They hold only a sentence, and it is in English."""

import re
from collections.abc import Callable

from ..models import AuditEntry

_RENAME = re.compile(r"Changed name from “(.*)” to “.*”\.")
_VOID = re.compile(r"Voided player (?P<player>\d+): (?P<typed>.*)", re.DOTALL)
_STRIKE = re.compile(
    r"Put out .+? \d\d:\d\d \S+ \((?P<typed>.*?)\)\.( Cleared as a consequence: .*)?", re.DOTALL
)
# How the site's own sentences in a game's trail begin.
# They hold nobody's name, whatever they look like: "3 May", "Jordan v Chad".
_NOTHING_TYPED = (
    r"(Made|Changed) the draft\.|(Opened|Cancelled) the game\.|Took the game back to draft\.",
    r"Set the deadline to |Closed sales\.|Settled( again)?\.|Changed the note on how to pay\.",
    r"(Marked|Sold to|Attached|Restored|Claimed for|(Moved|Erased) the \w+ of) players? \d",
    r"Took payment for (an order|their orders), |Cancelled an order\.|Dropped the order of ",
    r"(Gave|Took) [^ ]+ (to|from) (player \d+|the charity)\.|Took back the (note of|ranking) ",
    r"Called the first ball\.|Corrected call \d|Inserted \d|Froze the tickets\.|Typed in the ",
    r"(Saved|Corrected|Cleared) .+ \d+–\d+ |(Moved|Put out) .+ \d\d:\d\d \S+\.",
    r"(Put .+|Emptied a place) in match \d|Ranked tied teams: |Undid putting out ",
    r"Changed the flag of |Renamed .+ to |Imported a newer copy\.",
)


def former_name(entry: AuditEntry) -> list[str]:
    return _RENAME.findall(entry.text)


def voided_player(text: str) -> int | None:
    return int(void["player"]) if (void := _VOID.fullmatch(text)) else None


def reworded(text: str, change: Callable[[str], str], *, from_scripts: bool) -> str:
    """Make `change` to what was typed. In a trail open to scripts, that may be the whole row."""
    if found := _VOID.fullmatch(text) or _STRIKE.fullmatch(text):
        return text[: found.start("typed")] + change(found["typed"]) + text[found.end("typed") :]
    if from_scripts and not any(re.match(start, text) for start in _NOTHING_TYPED):
        return change(text)
    return text
