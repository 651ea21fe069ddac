"""Who takes part: from names as written to teams with codes, groups and flags."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.facts import MOST_TEAMS, Entrant, Facts, Side, Slot, Stage, Strike, Tiebreak

from .. import flags
from ..plan import Label, Plan
from . import rounds, slots
from ._cells.round_names import is_of_groups, standard_name
from ._sequence import fit_untimed, numbered_in_turn, refers_by_number, rough_time
from ._table.records import Record, Source
from .problems import BadFile, Problems, Unreadable, quoted
from .rows import Row, group_name, name_in


class Listed(NamedTuple):
    name: str
    group: str = ""
    code: str = ""
    flag: str | None = None  # None means look one up by the name; "" means no flag
    put_out: datetime | None = None


def from_records(records: Sequence[Record], problems: Problems) -> list[Listed]:
    listed: dict[str, Listed] = {}
    for record in records:
        with problems.at(record.where):
            name, flag = name_in(record, "team"), str(record.get("flag"))
            if not any(map(str.isalnum, name)):
                raise Unreadable(_("%s is not a name.") % quoted(name))
            if twin := listed.get(flags.identity(name)):
                raise Unreadable(
                    _("%(name)s is already listed, as %(twin)s.")
                    % {"name": name, "twin": twin.name}
                )
            listed[flags.identity(name)] = Listed(
                name,
                group_name(str(record.get("group"))),
                str(record.get("code")),
                flag if "flag" in record.values and flag in ("", *flags.countries()) else None,
                _stamp(record.get("put_out")),
            )
    _check_grouped(list(listed.values()), problems)
    return list(listed.values())


def _check_grouped(teams: list[Listed], problems: Problems) -> None:
    if len({bool(team.group) for team in teams}) > 1:
        loose = next(team.name for team in teams if not team.group)
        problems.add(_("%s has no group. Give every team one, or none of them.") % loose)
    problems.stop()


def enrol(rows: list[Row], listed: list[Listed], problems: Problems) -> tuple[Plan, list[Row]]:
    """A new tournament's teams, and its matches with codes in place of names."""
    rows = sort_out(rows, {team.group for team in listed if team.group}, problems)
    teams = {flags.identity(team.name): team for team in listed}
    for key, team in named_in(rows).items():
        teams[key] = teams.get(key, team)._replace(group=team.group or teams.get(key, team).group)
    _check_grouped(list(teams.values()), problems)
    plan = plan_of(list(teams.values()))
    return plan, with_codes(rows, dict(zip(teams, plan.labels, strict=True)), problems)


def plan_of(teams: list[Listed], name: str = "") -> Plan:
    if not 2 <= len(teams) <= MOST_TEAMS:
        raise BadFile(_("A tournament has from 2 to 256 teams, and this has %d.") % len(teams))
    codes = _codes(teams)
    pairs = list(zip(codes, teams, strict=True))
    labels = {
        code: found if team.flag is None else Label(team.name, team.flag)
        for (code, team), found in zip(pairs, flags.labelled(t.name for t in teams), strict=True)
    }
    entrants = tuple(Entrant(code, team.group) for code, team in pairs)
    strikes = tuple(Strike(code, team.put_out) for code, team in pairs if team.put_out)
    return Plan(name, labels, Facts(entrants, strikes=strikes))


def with_settings(plan: Plan, source: Source, problems: Problems) -> Plan:
    """What an export says beyond its matches and teams."""
    facts = plan.facts
    for key, *cells in filter(None, source.settings):
        values = tuple(str(cell) for cell in cells if cell != "")
        if key == "Name" and values:
            source.name = values[0]
        elif key == "Tie-break" and values[:1] in [(each.value,) for each in Tiebreak]:
            facts = replace(facts, tiebreak=Tiebreak(values[0]))
        elif key == "Tie ranked" and set(values) <= plan.labels.keys():
            facts = replace(facts, rulings=(*facts.rulings, values))
        elif key in ("Tie-break", "Tie ranked"):
            problems.add(_("%s is not valid here.") % quoted(", ".join(values)), f"Settings, {key}")
    return replace(plan, facts=facts)


def sort_out(rows: list[Row], groups: set[str], problems: Problems) -> list[Row]:
    """Tell group matches from knockouts, number them, and read the slots."""
    # In a group, a match against "Bye" is only a day off.
    rows = _fill_in_groups([row for row in rows if not (row.group and row.is_bye)])
    groups = groups | {row.group for row in rows if row.group}
    in_groups = [_in_group(row, problems) for row in rows if row.group]
    _check_one_group_each(in_groups, problems)
    # Some sources go on counting matchdays through the knockout rounds.
    last = max((row.order[0] for row in in_groups), default=float("inf"))
    others = [
        replace(row, round=re.sub(r"(?i)match ?(day|week) ?", "", row.round))
        if row.order[0] > last
        else row
        for row in rows
        if not row.group
    ]
    if stray := next((row for row in others if is_of_groups(row.round)), None):
        reason = _(
            "This is a match of a group or a league, but the Group column does not say which."
        )
        problems.add(reason, stray.where)
    problems.stop()

    numbered = _numbered(in_groups, others, problems)
    knockouts = rounds.arrange([row for row in numbered if not row.group])
    numbers = {
        name: [row.number for row in sorted(each, key=lambda row: (row.heat, row.number))]
        for name, each in rounds.by_round(knockouts).items()
    }
    done = [row for row in numbered if row.group]
    for row in knockouts:
        with problems.at(row.where):
            sides = [
                _side(side.team or "", slot, groups, numbers)
                for side, slot in zip(row.sides, row.slot_texts, strict=True)
            ]
            if not groups and row.round == knockouts[0].round:  # a team that is yet to qualify
                waiting = (_("To be announced (%d)") % (2 * row.number - n) for n in (1, 0))
                sides = [Side(n) if s == Side() else s for s, n in zip(sides, waiting, strict=True)]
            done.append(row.with_sides(*sides))
    problems.stop()
    return numbered_in_turn(fit_untimed(rounds.without_byes(done, problems)))


def named_in(rows: Iterable[Row]) -> dict[str, Listed]:
    """The teams in these rows, keyed by `flags.identity`. With groups, only group matches count."""
    in_groups = sorted((row for row in rows if row.group), key=lambda row: (row.group, row.order))
    teams: dict[str, Listed] = {}
    for row in in_groups or rows:
        for name in filter(None, row.teams):
            teams.setdefault(flags.identity(name), Listed(name, row.group))
    return teams


def with_codes(rows: list[Row], codes: dict[str, str], problems: Problems) -> list[Row]:
    def coded(side: Side, where: str) -> Side:
        if side.team and flags.identity(side.team) not in codes:
            reason = _("%s is neither one of the teams nor a slot such as 1A or W74.")
            problems.add(reason % quoted(side.team), where)
        return replace(side, team=side.team and codes.get(flags.identity(side.team)))

    done = [row.with_sides(*(coded(side, row.where) for side in row.sides)) for row in rows]
    for row in done:
        if row.home.team and row.home.team == row.away.team:
            problems.add(_("A team cannot play itself."), row.where)
    problems.stop()
    return done


def _side(text: str, slot_text: str, groups: set[str], numbers: dict[str, list[int]]) -> Side:
    in_place_of_team = slots.parse(text, groups, numbers)
    beside_team = slots.parse(slot_text, groups, numbers) or Slot()
    if in_place_of_team is None:
        return Side(text, beside_team)
    return Side(None, in_place_of_team if str(in_place_of_team) else beside_team)


def _fill_in_groups(rows: list[Row]) -> list[Row]:
    """Fill a blank Group cell where two teams of one group meet before the groups are over."""
    group_of = {flags.identity(n or ""): row.group for row in rows if row.group for n in row.teams}
    last = max((row.order[0] for row in rows if row.group), default=0)
    labels = {"", *(row.round for row in rows if row.group)}
    when = rough_time(rows)
    last_day = max((when(row) for row in rows if row.group), default=0)
    filled = []
    for row in rows:
        home, away = (group_of.get(flags.identity(name or "")) for name in row.teams)
        # The knockouts may share the groups' last kickoff, under a round's name of their own.
        alike = row.round in labels or row.round.isdecimal() or is_of_groups(row.round)
        in_time = row.order[0] <= last if alike else when(row) < last_day
        early = "group" in row.round.casefold() or in_time
        if not row.group and home and home == away and early and not standard_name(row.round):
            row = replace(row, group=home, stage=Stage.GROUP)
        filled.append(row)
    return filled


def _in_group(row: Row, problems: Problems) -> Row:
    names = [name or "" for name in row.teams]
    if not all(names):
        problems.add(_("A group match needs both its teams."), row.where)
    elif any(re.fullmatch(r"[1-4][A-Z]|(winner|runner-up) group .*", name, re.I) for name in names):
        problems.add(_second_stage(row.group))
    elif all(map(slots.is_unknown, names)):
        reason = _("Both teams are still to be announced. Give each a name, such as “Play-off A”.")
        problems.add(reason, row.where)
    waiting = _("To be announced (Group %s)") % row.group
    home, away = (Side(waiting if slots.is_unknown(name) else name) for name in names)
    return replace(row, home=home, away=away, round="Groups")


def _check_one_group_each(rows: list[Row], problems: Problems) -> None:
    first: dict[str, str] = {}
    moved: dict[str, list[tuple[Row, str]]] = {}
    for row in sorted(rows, key=lambda row: row.order):
        for name in filter(None, row.teams):
            if first.setdefault(flags.identity(name), row.group) != row.group:
                moved.setdefault(row.group, []).append((row, name))
    if len(first) > MOST_TEAMS:
        raise BadFile(_("The file has more than 256 teams."))
    for group, found in moved.items():
        if group not in first.values() and len(found) > 2:
            raise BadFile(_second_stage(group))
        for row, name in found:
            words = {"team": name, "here": group, "there": first[flags.identity(name)]}
            problems.add(
                _("%(team)s is in Group %(here)s here, but also in Group %(there)s.") % words,
                row.where,
            )


def _second_stage(group: str) -> str:
    return _(
        "Group %s is part of a second group stage, which the site cannot follow. Paste the teams "
        "as a list instead, and tick them as they go out."
    ) % (group,)


def _numbered(in_groups: list[Row], others: list[Row], problems: Problems) -> list[Row]:
    refers = any(refers_by_number(name) for row in others for name in row.teams)
    rows = sorted(in_groups, key=lambda row: row.order)
    rows += others if refers else sorted(others, key=rough_time(others))
    uses = Counter(row.number for row in rows if row.number)
    if repeated := [row for row in rows if uses[row.number] > 1]:
        if refers:
            problems.add(
                _("Another match is also number %d.") % repeated[-1].number, repeated[-1].where
            )
        rows, uses = [replace(row, number=0) for row in rows], Counter()
    if refers and not uses:
        problems.notes.append(
            _("The file has no match numbers, so slots like W49 count down its rows.")
        )
    free = (number for number in range(1, 2 * len(rows) + 1) if number not in uses)
    return [row if row.number else replace(row, number=next(free)) for row in rows]


def _codes(teams: list[Listed]) -> list[str]:
    codes: list[str] = []
    for team in teams:
        letters = re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKD", team.name).upper())
        stem = team.code if re.fullmatch(r"[A-Z0-9]{1,8}", team.code) else letters[:3] or "T"
        candidates = (stem, *(f"{stem}{n}" for n in range(2, len(teams) + 2)))
        codes.append(next(code for code in candidates if code not in codes))
    return codes


def _stamp(cell: object) -> datetime | None:
    if cell == "":
        return None
    try:
        when = datetime.fromisoformat(str(cell))
        return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise Unreadable(_("%s is not a time like 2028-06-09T20:00Z.") % quoted(cell)) from None
