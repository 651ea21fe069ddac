"""From the file or list that an organiser has to a plan of the tournament.

files     bytes to records, whatever the format
rows      records to matches, through dates, scores and slots
rounds    knockout matches to rounds, in order even where times are missing or equal
merge     a newer copy laid over the stored matches
layout    matches to a format: groups, places, rounds and bracket
"""

from dataclasses import dataclass, field, replace
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from games.rules.facts import Tiebreak

from ..plan import Plan
from . import files, layout, merge, rows, teams
from .problems import Problems


@dataclass(frozen=True)
class Options:
    zone: ZoneInfo  # for times that give none
    tiebreak: Tiebreak | None = None
    day_first: bool | None = None  # for dates such as 03/04/2028, when the file does not show
    name: str = ""


@dataclass
class Reading:
    plan: Plan
    notes: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    # Matches for which the file gives the teams and the result together.
    restated: frozenset[int] = frozenset()


def read(data: bytes, options: Options, stored: Plan | None = None, *, title: str) -> Reading:
    """What the tournament would be. `title` names it if nothing else does."""
    source = files.read(data)
    problems = Problems()
    matches = rows.read(source.matches, options.zone, options.day_first, problems)
    listed = teams.from_records(source.teams, problems)
    if stored:
        update = merge.Update(stored, matches, listed, problems)
        start, matches = update.plan, update.rows
    else:
        start, matches = teams.enrol(matches, listed, problems)
        start = teams.with_settings(start, source, problems)
    name = options.name or (stored.name if stored else source.name or title)
    facts = replace(start.facts, tiebreak=options.tiebreak or start.facts.tiebreak)
    start = replace(start, name=name[:100], facts=facts)
    if not stored:
        return Reading(layout.lay_out(start, matches, problems), problems.notes)

    plan = start
    if update.changes_matches:
        plan = layout.lay_out(start, matches, problems, set_aside=update.conflicts or None)
        plan = update.hold_back(plan)
    problems.stop()
    changes = merge.describe(stored, plan, update.restated) or [
        _("Nothing: the tournament is up to date.")
    ]
    return Reading(plan, problems.notes, changes, update.conflicts, update.restated)
