"""Finding the matches or teams in rows of cells, as a CSV file or a sheet has them."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from ..columns import PAIRED, clean, header
from ..problems import BadFile
from ..workbooks import MOST_COLUMNS
from .records import Record, Source, check_count

_HEADER_WITHIN = 50  # rows


def add_records(rows: Iterable[Sequence[Any]], source: Source, sheet: str = "") -> bool:
    """Add the matches or teams in these rows to `source`. False if no row is a known header."""
    numbered = enumerate(rows, start=1)
    for _number, headings in islice(numbered, _HEADER_WITHIN):
        positions, zone = header(headings[:MOST_COLUMNS])
        names = set(positions.values())
        sides = len(names & {"home", "away"})
        who = sides == 2 or (not sides and "match" in names)
        if who and names & {"date", "time", "result", "home_score"}:
            records = source.matches
            break
        if (
            names - {"beside_team"} <= {"team", "group", "code", "flag", "put_out"}
            and "team" in names
        ):
            records = source.teams
            break
    else:
        return False

    several = bool(records)  # an earlier sheet had some too, so messages must name the sheet
    section = ""
    for number, row in numbered:
        if not any(row):
            continue
        cells = [clean(cell) for cell in row[:MOST_COLUMNS]]
        values = {name: cells[at] for at, name in positions.items() if at < len(cells)}
        filled = [cell for cell in cells if str(cell).strip("-=_*: ")]
        if not filled or all(clean(headings[at]) == values.get(n) for at, n in positions.items()):
            continue
        if records is source.matches and _is_aside(filled):
            section = str(filled[0])
            continue
        if records is source.matches:
            _unmerge(values, records[-1] if records else None)
            if not names & {"result", "home_score"}:
                values["result"] = _stray_score(cells, positions)
        where = _("Row %d") % number
        extra = {"section": section, "zone": values.get("zone") or zone}
        records.append(Record(f"{sheet}, {where.lower()}" if several else where, values | extra))
        check_count(records)
    return True


def _unmerge(values: dict[str, Any], above: Record | None) -> None:
    """Fill the blanks that merged cells leave: only the first of them holds the value."""
    for name, part in PAIRED.items():
        if str(values.get(name)).isdecimal() and str(values.get(f"beside_{name}")).isdecimal():
            values[f"home{part}"], values[f"away{part}"] = (
                values.pop(name),
                values[f"beside_{name}"],
            )
    if above and values.get("date") == "" and values.get("time"):
        values["date"] = above.get("date")
    if above and values.get("round") == "" and not (values.get("group") or above.get("group")):
        values["round"] = above.get("round")


def _stray_score(cells: list[Any], known: Container[int]) -> str:
    """A score in a column that was not recognised, such as one headed "v", or else ""."""
    others = [str(cell) for at, cell in enumerate(cells) if at not in known]
    return next(
        (cell for cell in others if re.match(r"[0-9]{1,2} ?[–-] ?[0-9]{1,2}( |$)", cell)), ""
    )


def _is_aside(filled: list[Any]) -> bool:
    """Whether a row among the matches is only a heading, a note or a total."""
    first = str(filled[0]).casefold()
    return len(filled) == 1 or first.startswith("# ") or first.rstrip("s:") in ("total", "sum")


def no_header() -> BadFile:
    return BadFile(
        _(
            "No row names the columns. One near the top must have at least Date, Home and Away, "
            "as the template does."
        )
    )
