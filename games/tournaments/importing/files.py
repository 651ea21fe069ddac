"""Bytes to records. The format is told from the content, never from the file's name."""

import codecs
import csv
import io
import json
import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.rules.facts import MOST_MATCHES

from .columns import PAIRED, clean, header
from .problems import BadFile
from .workbooks import MOST_COLUMNS, sheets
from .workbooks import MOST_UNPACKED_BYTES as MOST_UNPACKED_BYTES

MOST_BYTES = 5 * 1024 * 1024
_HEADER_WITHIN = 50  # rows

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SCORE_PARTS = {"ft": "score", "et": "extra_time", "p": "penalties"}


class Record(NamedTuple):
    where: str
    values: dict[str, Any]  # by the names in `columns`

    def get(self, column: str) -> Any:
        return self.values.get(column, "")


@dataclass
class Source:
    name: str = ""
    matches: list[Record] = field(default_factory=list)
    teams: list[Record] = field(default_factory=list)
    settings: list[list[Any]] = field(default_factory=list)  # of an export


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadFile(_("The file is larger than 5 MB. A list of fixtures is far smaller."))


def read(data: bytes) -> Source:
    check_size(len(data))
    if data.startswith(b"PK"):
        source = _workbook(data)
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile(
            _("This is an old or password-protected Excel file. Save it as .xlsx or CSV.")
        )
    else:
        text = _decode(data).lstrip("\ufeff")
        if not text.strip():
            raise BadFile(_("The file is empty."))
        source = _json(text) if text.lstrip().startswith(("{", "[")) else _delimited(text)
    if not (source.matches or source.teams):
        raise BadFile(_("The file lists no matches."))
    return source


def _decode(data: bytes) -> str:
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and data[:200].count(0) > len(data[:200]) // 4:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise BadFile(_("This is not a JSON, CSV or .xlsx file, or it is damaged."))


def _json(text: str) -> Source:
    try:
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        words = {"line": error.lineno, "column": error.colno, "why": error.msg}
        reason = _("The JSON is damaged at line %(line)d, column %(column)d: %(why)s.") % words
        raise BadFile(reason) from error
    except (RecursionError, ValueError) as error:
        raise BadFile(_("The JSON is too deeply nested, or holds too long a number.")) from error
    top = _keyed(document) if isinstance(document, dict) else {"matches": document}
    rounds = [_keyed(each) for each in _listed(top.get("rounds"))] or [
        {"matches": top.get("matches")}
    ]
    found = [(each.get("name"), match) for each in rounds for match in _listed(each.get("matches"))]
    _check_count(found)
    records = [_json_match(n, name, match) for n, (name, match) in enumerate(found, start=1)]
    name = clean(top.get("name"))
    return Source(name if isinstance(name, str) else "", records)


def _json_match(position: int, round_name: Any, match: Any) -> Record:
    where = _("Entry %d") % position
    if not isinstance(match, dict):
        raise BadFile(_("%s is not a match. Is this a list of fixtures?") % where)
    # openfootball's "goals1" and "goals2" are the scorers.
    fields = {key: value for key, value in _keyed(match).items() if not key.startswith("goals")}
    positions, zone = header(list(fields))
    cells = list(fields.values())
    values = {"round": round_name, "zone": zone} | {
        name: cells[at] for at, name in positions.items()
    }
    if isinstance(score := values.get("result"), list | dict):
        parts = _keyed(score) if isinstance(score, dict) else {"ft": score}
        values["result"] = ""
        for key, part in _SCORE_PARTS.items():
            goals = parts.get(key) or ["", ""]
            if isinstance(goals, list) and len(goals) == 2:
                values |= {f"home_{part}": goals[0], f"away_{part}": goals[1]}
            else:
                values["result" if key == "ft" else part] = goals
    for name, value in values.items():
        if isinstance(value, dict):  # a team or a group, with its code
            values[name] = _keyed(value).get("name") or value
    return Record(where, {name: clean(value) for name, value in values.items()})


def _keyed(value: Any) -> dict[str, Any]:
    return (
        {key.strip().lower(): each for key, each in value.items()}
        if isinstance(value, dict)
        else {}
    )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _delimited(text: str) -> Source:
    for delimiter in ",;\t|":
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        source = Source()
        try:
            if _table(reader, source):
                return source
        except csv.Error as error:
            words = {"line": reader.line_num, "why": error}
            raise BadFile(_("Line %(line)d cannot be read as CSV: %(why)s.") % words) from error
    raise _no_header()


def _workbook(data: bytes) -> Source:
    source, found = Source(), False
    for title, rows in sheets(data):
        if title == "Settings":
            source.settings = [[clean(cell) for cell in row] for row in rows if any(row)]
        elif _table(rows, source, sheet=title):
            found = True
    if not found:
        raise _no_header()
    if source.matches and not source.settings:
        source.teams.clear()  # beside fixtures, other sheets hold standings or the office's draw
    return source


def _table(rows: Iterable[Sequence[Any]], source: Source, sheet: str = "") -> bool:
    """Add a table's matches or teams to the source. False if it has no header that we know."""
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

    several = bool(records)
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
        _check_count(records)
    return True


def _unmerge(values: dict[str, Any], above: Record | None) -> None:
    """A merged cell has its value in its first row or column alone."""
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
    """A score under a heading that means nothing to us, such as the "v" between two teams."""
    others = [str(cell) for at, cell in enumerate(cells) if at not in known]
    return next(
        (cell for cell in others if re.match(r"[0-9]{1,2} ?[–-] ?[0-9]{1,2}( |$)", cell)), ""
    )


def _is_aside(filled: list[Any]) -> bool:
    """A heading, a note or a total among the matches."""
    first = str(filled[0]).casefold()
    return len(filled) == 1 or first.startswith("# ") or first.rstrip("s:") in ("total", "sum")


def _check_count(matches: Sequence[Any]) -> None:
    if len(matches) > MOST_MATCHES:
        raise BadFile(_("The file has more than 2,000 matches."))


def _no_header() -> BadFile:
    return BadFile(
        _(
            "No row names the columns. One near the top must have at least Date, Home and Away, "
            "as the template does."
        )
    )
