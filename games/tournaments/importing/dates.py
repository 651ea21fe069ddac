"""Kickoffs as people write them. Where a spelling could mean two things, it is never guessed."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import get_day_names, get_month_names
from django.utils.translation import gettext as _

from ._table.records import Record
from .problems import Problems, Unreadable, quoted
from .slots import is_unknown

_NOON = time(12)
_EXCEL_EPOCH = datetime.combine(date(1899, 12, 30), time())
_LANGUAGES = ("nl", "pt", "it", "es", "fr", "de", "en")
# People write CET or EST all year round, so each stands for a place and not for an offset.
_ABBREVIATIONS = {
    **dict.fromkeys(["uk", "bst"], "Europe/London"),
    **dict.fromkeys(["cet", "cest"], "Europe/Berlin"),
    **dict.fromkeys(["et", "est", "edt"], "America/New_York"),
    **dict.fromkeys(["pt", "pst", "pdt"], "America/Los_Angeles"),
}
_DAY_AND_MONTH = re.compile(
    r"(?<![0-9:./-])([0-9]{1,2})([./-]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{2})\b"
)
_YEAR_FIRST = re.compile(
    r"\b([0-9]{4})[./-]([0-9]{1,2})[./-]([0-9]{1,2})(?![0-9])|^([12][0-9]{3})([01][0-9])([0-3][0-9])\b"
)
_CLOCK = re.compile(
    r"(?<![0-9+-])(?P<hour>[0-9]{1,2})(?:[:h](?P<minute>[0-9]{2})(?::[0-9]{2}(?:\.[0-9]+)?)?"
    r"|\.(?P<dotted>[0-9]{2})(?![0-9])|h\b|(?= ?[ap]\.?m\b))(?: ?(?P<half>[ap])\.?m\b\.?)?"
)


class Kickoff(NamedTuple):
    at: datetime
    timed: bool  # if not, it is at noon
    zoned: bool


class Calendar:
    """Reads one file's kickoffs. The file as a whole shows whether days or months come first."""

    def __init__(
        self, records: Sequence[Record], zone: ZoneInfo, day_first: bool | None, problems: Problems
    ) -> None:
        self._zone = zone
        cells = [(each.where, each.get("date") or each.get("time")) for each in records]
        self._day_first = _order(cells, problems) if day_first is None else day_first
        # A spreadsheet stores a bare date as midnight, so believe that only beside other times.
        stamps = [cell for _where, cell in cells if isinstance(cell, datetime)]
        self._midnight_is_a_time = any(cell.time() != time() for cell in stamps)

    def kickoff(self, record: Record) -> Kickoff | None:
        cells = [record.get("date"), record.get("time")]
        typed = " ".join(str(cell) for cell in cells if cell != "")
        text = " ".join(filter(None, map(self._as_text, cells))).casefold()
        if not text:
            return None
        try:
            day, rest = self._day(text[:200])
            clock, rest = _clock(rest)
            if not 1800 < day.year < 2200:
                raise ValueError
        except ValueError:
            reason = _("%s is not a date and time. Write it like 2028-06-09 20:00.")
            raise Unreadable(reason % quoted(typed)) from None
        local = datetime.combine(day, clock or _NOON)
        zone = self._named_zone(rest or str(record.get("zone")).casefold(), local)
        at = local.replace(tzinfo=zone or self._zone)
        if at.utcoffset() != at.replace(fold=1).utcoffset():
            raise Unreadable(
                _("The clocks change at %s. Add its offset, like +01:00.") % quoted(typed)
            )
        return Kickoff(at.astimezone(UTC), timed=clock is not None, zoned=bool(zone))

    def _as_text(self, cell: Any) -> str:
        if isinstance(cell, str) and re.fullmatch(r"[0-9]{5}([.,][0-9]+)?|0[.,][0-9]{3,}", cell):
            cell = float(cell.replace(",", "."))
        if isinstance(cell, timedelta):
            cell = cell / timedelta(days=1)
        if isinstance(cell, float) and 0 <= cell < 100_000:  # Excel stores a date as a day count
            stamp = _EXCEL_EPOCH + timedelta(minutes=round(cell * 24 * 60))
            return f"{stamp:%H:%M}" if cell < 1 else str(stamp.date() if cell % 1 == 0 else stamp)
        if isinstance(cell, datetime):
            # A spreadsheet may store 18:00 as 17:59:59.999.
            cell = (cell + timedelta(seconds=1)).replace(second=0, microsecond=0)
            return str(cell if self._midnight_is_a_time else cell.date())
        return "" if is_unknown(str(cell)) else str(cell)

    def _day(self, text: str) -> tuple[date, str]:
        if found := _YEAR_FIRST.search(text):
            year, month, day = (int(part) for part in found.groups() if part)
        elif found := _DAY_AND_MONTH.search(text):
            day, month, year = int(found[1]), int(found[3]), _year(found[4])
            if not self._day_first:
                day, month = month, day
        else:
            return _day_in_words(text)
        return date(year, month, day), f"{text[: found.start()]} {text[found.end() :]}"

    def _named_zone(self, text: str, local: datetime) -> tzinfo | None:
        if not text or text == str(self._zone.tzname(local)).casefold():
            return self._zone if text else None
        return ZoneInfo(_zones()[text]) if "/" in text and text in _zones() else _fixed(text)


def _order(cells: Sequence[tuple[str, Any]], problems: Problems) -> bool:
    """Whether days come before months."""
    dates = [
        (where, found)
        for where, cell in cells
        if isinstance(cell, str) and (found := _DAY_AND_MONTH.search(cell[:200]))
    ]
    days = [pair for pair in dates if int(pair[1][1]) > 12 >= int(pair[1][3])]
    months = [pair for pair in dates if int(pair[1][3]) > 12 >= int(pair[1][1])]
    doubtful = [pair for pair in dates if pair[1][2] != "." and int(pair[1][1]) != int(pair[1][3])]
    converted = [(where, cell) for where, cell in cells if isinstance(cell, datetime)]
    if days and months:
        where, found = min(days, months, key=len)[0]
        problems.add(_("%s has its day and month the other way round.") % quoted(found[0]), where)
    elif doubtful and not (days or months):
        reason = _("%s could be day first or month first. Say which, or write it like 2028-06-09.")
        problems.add(reason % quoted(doubtful[0][1][0]), doubtful[0][0])
    elif (days or months) and converted and all(cell.day <= 12 for _where, cell in converted):
        reason = _("Excel turned only some dates into dates, and may have swapped day and month.")
        problems.add(reason, converted[0][0])
    return len(days) >= len(months)


def _day_in_words(text: str) -> tuple[date, str]:
    word, number = r"([^\W\d_]{3,})\.?", r"([0-9]{1,2})(?:st|nd|rd|th|er|\.)?"
    year = r"[ ,/-]+(?:de )?([0-9]{4}|[0-9]{2}(?![0-9:.]))"
    for pattern, month_at in (
        (rf"\b{number}[ /-]*(?:of |de )?{word}", 2),
        (rf"{word}[ /-]+{number}", 1),
    ):
        if (found := re.search(pattern + year, text)) and found[month_at] in _months():
            day = date(_year(found[3]), _months()[found[month_at]], int(found[3 - month_at]))
            return day, f"{text[: found.start()]} {text[found.end() :]}"
    raise ValueError


def _clock(text: str) -> tuple[time | None, str]:
    """Split what follows a date into the time of day, if any, and the rest, which is its zone."""
    words = re.sub(r"[(),@]|\bt(?=[0-9])", " ", text).split()
    text = " ".join(word for word in words if word.rstrip(".") not in _fillers())
    text = re.sub(r"^([0-9]{2})([0-9]{2})(?:hrs\b|h\b|(?![0-9:./-]))", r"\1:\2", text)  # 1600
    if not (found := _CLOCK.match(text)):
        if text[:1].isdigit():
            raise ValueError
        return None, text
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError
        hour = hour % 12 + 12 * (found["half"] == "p")
    return time(hour, int(found["minute"] or found["dotted"] or 0)), text[found.end() :].strip()


def _fixed(text: str) -> tzinfo:
    if text in _ABBREVIATIONS:
        return ZoneInfo(_ABBREVIATIONS[text])
    offset = r"(?:z|utc|gmt)? ?(?:([+−–-]) ?(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?)?"
    if not (found := re.fullmatch(offset, text)):
        raise Unreadable(_("%s is not a time zone. Write it like UTC+2.") % quoted(text))
    size = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
    return timezone(size if found[1] == "+" else -size)


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 50 else 1900)


@cache
def _zones() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones()}


@cache
def _months() -> dict[str, int]:
    return {
        spelling: number
        for language in _LANGUAGES
        for number, name in get_month_names("wide", locale=language).items()
        for spelling in (name.casefold(), name.casefold()[:4], name.casefold()[:3])
        if spelling != "jui"  # juin or juillet
    }


@cache
def _fillers() -> set[str]:
    weekdays = {
        name.casefold().rstrip(".")
        for language in _LANGUAGES
        for name in (
            *get_day_names("wide", locale=language).values(),
            *get_day_names("abbreviated", locale=language).values(),
        )
    }
    return weekdays | {"tues", "thur", "thurs", "at", "-", "–", "uhr", "hrs", "local"}
