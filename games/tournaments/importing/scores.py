"""Results as people write them."""

import re
from typing import Any

from django.utils.translation import gettext as _

from games.rules.results import Result, Score

from ._table.records import Record
from .problems import Unreadable, quoted
from .slots import is_unknown

_GOALS = r"(0|[1-9][0-9]{0,2})"
_PAIR = rf"{_GOALS} ?[:‐‑‒–—−-] ?{_GOALS}"
_EXTRA = r"\b(?:a\.?e\.?t|e\.?t|after extra[ -]time|extra[ -]time)\b\.?"
_SHOOT_OUT = r"(?:on |after )?(?:pen(?:s|alties)?|pso|p)\b\.?:?"
_NOT_PLAYED = ("v", "vs", "vs.", "p-p", "postponed", "-:-", "- : -", "- - -")
# What Excel makes of 2-1, 1-0 or 2:1.
_MANGLED = re.compile(
    r"[0-9]{1,2}[ ./-]+[^\W\d]{3,}.*|[^\W\d]{3,4}[ .-]+[0-9]{1,2}|[0-9]{1,4}([./-])[0-9]{1,2}\1.*"
    r"|[0-9]{5}|0[0-9][:-][0-9]{2}.*|[0-9]{1,2}:0[0-9](:00)?"
)


def result(record: Record) -> Result | None:
    """The record's result as written, if any. `layout` checks whether it is possible."""
    score, extra_time, penalties = (
        _columns(record, part) for part in ("score", "extra_time", "penalties")
    )
    went_on = str(record.get("extra_time")).casefold() in ("yes", "y", "x", "true", "aet")
    if text := _text(record.get("result")):
        written, more, shoot_out = _sentence(text)
        if score and score != written:
            raise Unreadable(_("The result and the score columns disagree."))
        score, went_on, penalties = written, went_on or more, penalties or shoot_out
    if went_on and not extra_time:
        extra_time = score
    if extra_time and score in (None, extra_time):
        # Only the score after extra time is given. Any draw will do for normal time.
        score = (min(extra_time), min(extra_time))
    if penalties and not score:
        raise Unreadable(_("There are penalties, but no score."))
    return score and Result(score, extra_time, penalties)


def _columns(record: Record, part: str) -> Score | None:
    goals = [_text(record.get(f"{end}_{part}")) for end in ("home", "away")]
    if any(goals):
        if not all(goals):
            raise Unreadable(_("One team has a score and the other has none."))
        for each in goals:
            if not re.fullmatch(r"[0-9]{1,3}([.,]0+)?", each):
                raise Unreadable(_("%s is not a number of goals.") % quoted(each))
        home, away = (int(re.split("[.,]", each)[0]) for each in goals)
        return home, away
    text = _text(record.get(part))
    if text in ("", "yes", "y", "x", "true", "aet", "no", "n", "false"):
        return None
    return _sentence(text)[0]


def _text(cell: Any) -> str:
    if hasattr(cell, "isoformat") or hasattr(cell, "total_seconds"):
        raise _turned_into_a_date(cell)
    text = str(cell).casefold().removeprefix("'")
    return "" if is_unknown(text) or text in _NOT_PLAYED else text[:100]


def _sentence(text: str) -> tuple[Score, bool, Score | None]:
    """The final score, whether it took extra time, and the shoot-out."""
    if found := re.fullmatch(r"([0-9]+) ?\(([0-9]+)\) ?[–-] ?([0-9]+) ?\(([0-9]+)\)", text):
        text = f"{found[1]}-{found[3]} ({found[2]}-{found[4]} pens)"
    bare, extra = re.subn(_EXTRA, " ", re.sub(r"(?<=[0-9])(?=[a-z])", " ", text))
    bare, marked = re.subn(_SHOOT_OUT, " ", bare)
    bare = " ".join(re.sub(r"[(),;\[\]]", " ", bare).split())
    found = re.fullmatch(rf"{_PAIR}(?: {_PAIR})?", bare)
    if not found or (marked and not found[3] and found[1] != found[2]):
        if _MANGLED.fullmatch(text):
            raise _turned_into_a_date(text)
        raise Unreadable(_("%s is not a score like 2-1 or 1-1 (4-3 pens).") % quoted(text))
    score = int(found[1]), int(found[2])
    second = (int(found[3]), int(found[4])) if found[3] else None
    if second and not marked and second[0] <= score[0] and second[1] <= score[1]:
        second = None  # it may be the score at half-time
    return score, bool(extra), second


def _turned_into_a_date(cell: Any) -> Unreadable:
    reason = _(
        "The score is %s: a spreadsheet has turned it into a date or a time. Format the column "
        "as text and type it again."
    )
    return Unreadable(reason % quoted(cell))
