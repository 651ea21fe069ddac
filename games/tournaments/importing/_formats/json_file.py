"""JSON: a plain list of matches, or openfootball's object with "matches" or "rounds"."""

import json
from typing import Any

from django.utils.translation import gettext as _

from .._bytes.upload import Upload
from .._table.records import Record, Source, check_count
from ..columns import clean, header
from ..problems import BadFile

_SCORE_PARTS = {"ft": "score", "et": "extra_time", "p": "penalties"}


def recognises(upload: Upload) -> bool:
    return upload.text.lstrip().startswith(("{", "["))


def read(upload: Upload) -> Source:
    try:
        document = json.loads(upload.text, strict=False)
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
    check_count(found)
    records = [_record(n, name, match) for n, (name, match) in enumerate(found, start=1)]
    name = clean(top.get("name"))
    return Source(name if isinstance(name, str) else "", records)


def _record(position: int, round_name: Any, match: Any) -> Record:
    where = _("Entry %d") % position
    if not isinstance(match, dict):
        raise BadFile(_("%s is not a match. Is this a list of fixtures?") % where)
    # In openfootball, "goals1" and "goals2" list the scorers, and must not be taken for scores.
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
        if isinstance(value, dict):  # such as {"name": "Wales", "code": "WAL"}
            values[name] = _keyed(value).get("name") or value
    return Record(where, {name: clean(value) for name, value in values.items()})


def _keyed(value: Any) -> dict[str, Any]:
    """An object with its keys in lower case. Anything else counts as an empty one."""
    return (
        {key.strip().lower(): each for key, each in value.items()}
        if isinstance(value, dict)
        else {}
    )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
