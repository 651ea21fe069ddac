"""A pasted list of teams, for a contest with no fixtures."""

import re

from django.utils.translation import gettext as _

from games.rules.facts import MOST_TEAMS

from ..plan import Plan
from . import teams
from ._table.records import Record
from .columns import clean
from .problems import BadFile, Problems

_BULLET = re.compile(r"^([-–•*·]|[0-9]{1,3}[.)]) +")
_HEADING = re.compile(r"((?:group|pool) \w{1,2})(?: ?[:,–-] ?(.*))?|(.{1,30}?) ?: ?(.*,.*|)", re.I)
_LETTERED = re.compile(r"([A-Z]):? (.*,.*,.*)")


def read(text: str, name: str) -> Plan:
    """Names one to a line, or lines like “Pool A: Chile, Fiji”, or names under such headings."""
    records, group = [], ""
    for number, line in enumerate(text.splitlines(), start=1):
        for part in line.replace("\t", ", ").split(";"):
            part = _BULLET.sub("", clean(part)).strip(", ")
            names = (
                part.split(",")
                if part.count(",") > 1 or len(text.strip().splitlines()) == 1
                else [part]
            )
            if found := _HEADING.fullmatch(part) or _LETTERED.fullmatch(part):
                group, *rest = (each for each in found.groups() if each is not None)
                names = "".join(rest).removesuffix(".").split(",")
            for each in filter(None, map(str.strip, names)):
                records.append(Record(_("Line %d") % number, {"team": each, "group": group}))
    if len(records) > MOST_TEAMS:
        raise BadFile(_("The list has more than 256 teams."))
    return teams.plan_of(teams.from_records(records, Problems()), name)
