"""Laying a newer copy over a stored tournament. Nothing is doubled, and a blank erases nothing."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import reduce

from django.utils.translation import gettext as _

from games.rules.conflicts import conflicts, misplaced
from games.rules.facts import Facts, Fixture, Side, Slot, Stage
from games.rules.progress import progress
from games.rules.results import Result
from games.rules.turns import FINAL, THIRD_PLACE
from sweepstake.text import listed
from sweepstake.times import spell

from .. import flags
from ..overview import Overview
from ..plan import Label, Plan
from . import slots, teams
from .problems import BadFile, Problems
from .rows import Row

_SAME_DAY = timedelta(hours=24)  # from noon, in whichever zone the match is played
_SAME_TOURNAMENT_WITHIN = timedelta(days=500)


class Update:
    def __init__(
        self, stored: Plan, incoming: list[Row], named: list[teams.Listed], problems: Problems
    ) -> None:
        self._stored, self._shown = stored, Overview(stored)
        self._old = {row.number: row for row in _rows_of(stored)}
        self.conflicts: list[str] = []
        # Matches whose stored result is now the file's, and so is for the teams that it has there.
        self.restated: frozenset[int] = frozenset()
        self._changes_results = False
        self._disputed: dict[str, Fixture] = {}  # for each conflict, the match as the file has it

        incoming = teams.sort_out(incoming, set(stored.facts.groups), problems)
        arriving = {flags.identity(team.name): team for team in named} | teams.named_in(incoming)
        codes, labels = self._recognise(arriving, incoming, problems)
        self.plan = replace(stored, labels=labels)
        incoming = teams.with_codes(incoming, codes, problems)

        numbers = self._pair_up(incoming, problems)
        merged = dict(self._old)
        # A file with more of the knockouts is surer of what their rounds are.
        self._names_rounds = sum(not row.group for row in incoming) > len(stored.facts.knockouts)
        for row in incoming:
            row = row.renumbered(numbers)
            old = self._old.get(row.number)
            merged[row.number] = self._overlay(old, row) if old else row
            if row.result and not old:
                self.restated |= {row.number}
        self.rows = list(merged.values())
        self.changes_matches = any(
            n not in self._old or replace(row, where="") != replace(self._old[n], where="")
            for n, row in merged.items()
        )

    def hold_back(self, plan: Plan) -> Plan:
        """Without the results that the file means for teams which a kept result has replaced.

        A win for “W7” in the file is one for its own winner of match 7, and not for ours.
        """
        if not self._disputed:
            return plan
        facts = plan.facts
        disputed = reduce(Facts.with_fixture, self._disputed.values(), facts)
        theirs = Overview(replace(plan, facts=disputed))
        for fixture in plan.facts.knockouts:
            line, now = theirs.match(fixture.number), progress(facts)
            stored = self._old.get(fixture.number)
            # Setting a row aside empties its match, and every match that depends on that one.
            emptied = stored and stored.result and not fixture.result
            for_others = fixture.number in self.restated and (
                line.teams != now.pairings[fixture.number].teams
                or fixture.sides.keys() & misplaced(now)
            )
            if not (emptied or for_others):
                continue
            self.restated -= {fixture.number}
            kept = replace(fixture, result=None)
            if stored:
                kept = replace(fixture, home=stored.home, away=stored.away, result=stored.result)
            facts = facts.with_fixture(kept)
            if fixture.result not in (None, kept.result):
                text = _("Left out %s, which follows from a result that differs from yours.")
                self.conflicts.append(text % line)
        self._admit_losses(facts)
        return replace(plan, facts=facts)

    def _admit_losses(self, facts: Facts) -> None:
        """A result entered by hand cannot be kept if it no longer follows from those before it."""
        text = _(
            "%s was entered by hand, but the file’s earlier results contradict it. "
            "Once it is cleared, import the file again for its result."
        )
        lost = conflicts(self._stored.facts, facts, self.restated).results
        for said, fixture in self._disputed.items():
            if fixture.number in lost:
                self.conflicts[self.conflicts.index(said)] = text % self._shown.match(
                    fixture.number
                )

    def _recognise(
        self, arriving: dict[str, teams.Listed], rows: list[Row], problems: Problems
    ) -> tuple[dict[str, str], dict[str, Label]]:
        """The stored team that each name means, and the labels with placeholders filled."""
        stored = self._stored
        labels, group_of = dict(stored.labels), dict(stored.facts.entrants)
        codes = {
            flags.identity(n): code for code, names in stored.former_names.items() for n in names
        }
        codes |= {flags.identity(label.name): code for code, label in labels.items()}
        absent = labels.keys() - {codes.get(key) for key in arriving}
        strangers = []
        for key, team in arriving.items():
            if key not in codes:
                same_group = [code for code in absent if group_of[code] == team.group]
                code = self._stand_in(key, same_group, rows)
                if not code:
                    strangers.append(team.name)
                    problems.add(_("%s is not one of this tournament’s teams.") % team.name)
                    continue
                codes[key] = code
                absent.remove(code)
                if not slots.is_placeholder(team.name):
                    strangers += [] if slots.is_placeholder(labels[code].name) else [team.name]
                    flag = (
                        flags.flag_of(team.name)
                        if any(each.flag for each in labels.values())
                        else ""
                    )
                    labels[code] = Label(team.name, flag)
            elif team.group and team.group != group_of[codes[key]]:
                words = {"team": team.name, "group": team.group}
                problems.add(_("%(team)s is not in Group %(group)s in this tournament.") % words)
        if len(strangers) > max(1, len(labels) // 8):
            text = _(
                "This looks like another tournament: %(count)d of its teams are not in this one, "
                "such as %(teams)s. Import it as a new one."
            )
            raise BadFile(text % {"count": len(strangers), "teams": listed(strangers[:3])})
        problems.stop()
        return codes, labels

    def _stand_in(self, key: str, candidates: list[str], rows: list[Row]) -> str | None:
        """The one stored team whose matches this newcomer plays."""
        if len(candidates) == 1:
            return candidates[0]
        seats = {
            (row.kickoff, end, flags.identity(row.teams[1 - end] or ""))
            for row in rows
            for end, name in enumerate(row.teams)
            if flags.identity(name or "") == key
        }
        fit = dict.fromkeys(candidates, 0)
        for old in self._old.values():
            for end, code in enumerate(old.teams):
                other = old.teams[1 - end]
                rival = flags.identity(self._shown.name(other)) if other else ""
                for kickoff, its_end, its_rival in seats if code in fit else ():
                    if kickoff and old.kickoff and abs(kickoff - old.kickoff) < _SAME_DAY:
                        alike = (kickoff == old.kickoff, end == its_end, rival == its_rival)
                        fit[code or ""] += 1 + sum(alike)
        best = [code for code in fit if fit[code] and fit[code] == max(fit.values())]
        return best[0] if len(best) == 1 else None

    def _pair_up(self, incoming: list[Row], problems: Problems) -> dict[int, int]:
        """The stored number for each of the file's. Sources number their matches differently."""
        numbers: dict[int, int] = {}
        free = dict(self._old)

        def playing(old: Row) -> set[str | None]:
            pairing = self._shown.progress.pairings[old.number]
            return {pairing.home, pairing.away} - {None}

        def same_round(new: Row, old: Row) -> bool:
            return not new.group and (new.round, new.stage) == (old.round, old.stage)

        def knockouts(new: Row, old: Row) -> bool:
            return not (new.group or old.group)

        tests: list[Callable[[Row, Row], object]] = [
            lambda new, old: new.group and old.group and new.teams == old.teams,
            # With both semi-finals corrected, the final has the teams that played for third place.
            lambda new, old: (
                same_round(new, old)
                and new.round in (FINAL, THIRD_PLACE)
                and new.kickoff == old.kickoff
            ),
            lambda new, old: bool(new.group) == bool(old.group) and set(new.teams) == playing(old),
            lambda new, old: knockouts(new, old) and _places(new) & _places(old),
            lambda new, old: same_round(new, old) and playing(old) & set(new.teams),
            # Several rounds may share one kickoff.
            lambda new, old: (
                same_round(new, old) and new.kickoff == old.kickoff and new.number == old.number
            ),
            lambda new, old: same_round(new, old) and new.kickoff == old.kickoff,
            lambda new, old: (
                knockouts(new, old) and new.kickoff == old.kickoff and new.number == old.number
            ),
            lambda new, old: knockouts(new, old) and new.kickoff == old.kickoff,
            lambda new, old: same_round(new, old) and new.number == old.number,
            same_round,
        ]
        for test in tests:
            for new in sorted(incoming, key=lambda row: row.order):
                found = (
                    old for old in free.values() if new.number not in numbers and test(new, old)
                )
                if new.number not in numbers and (old := next(found, None)):
                    numbers[new.number] = free.pop(old.number).number
                    if (
                        new.kickoff
                        and old.kickoff
                        and abs(new.kickoff - old.kickoff) > _SAME_TOURNAMENT_WITHIN
                    ):
                        problems.add(
                            _("Its date is years from the stored one. Is this another tournament?"),
                            new.where,
                        )
        problems.stop()
        for new in incoming:
            taken = {*self._old, *numbers.values()}
            numbers.setdefault(new.number, max(taken) + 1 if new.number in taken else new.number)
        return numbers

    def _overlay(self, old: Row, new: Row) -> Row:
        line = self._shown.match(old.number)
        known = (line.home.code, line.away.code)
        crossed = any(
            team and team == other for team, other in zip(new.teams, known[::-1], strict=True)
        )
        crossed |= any(
            (side.slot.winner_of or side.slot.loser_of) and side.slot == other.slot
            for side, other in zip(new.sides, old.sides[::-1], strict=True)
        )
        if crossed or (new.home.slot.place and new.home.slot == old.away.slot):
            new = new.flipped()
        by_hand = old.result and old.number in self._stored.by_hand
        others = any(team and team != was for team, was in zip(new.teams, known, strict=True))
        differs = new.result and not _agree(old.result, new.result)

        row = replace(old, where=new.where)
        if self._names_rounds:
            row = replace(row, round=new.round, stage=new.stage)
        if old.result and not new.result:  # an older copy, which knows less about this match
            return row
        if new.kickoff and old.kickoff:
            moved = new.timed or abs(new.kickoff - old.kickoff) > _SAME_DAY
            row = replace(row, kickoff=(new if moved else new.near(old.kickoff)).kickoff)
        if by_hand and (others or differs):
            fixture = replace(line.fixture, result=new.result)
            home, away = (
                end._replace(label=self.plan.labels[team]) if team else end
                for end, team in zip((line.home, line.away), new.teams, strict=True)
            )
            words = {"ours": line, "theirs": replace(line, fixture=fixture, home=home, away=away)}
            self.conflicts.append(
                _("Kept %(ours)s, which was entered by hand. The file has %(theirs)s.") % words
            )
            self._disputed[self.conflicts[-1]] = _as_in_the_file(line.fixture, new)
            return row
        if differs or others:
            row, self._changes_results = replace(row, result=new.result), True
        if differs or others or (new.result and new.result == old.result and not by_hand):
            self.restated |= {old.number}
        return row.with_sides(*map(self._side, old.sides, new.sides))

    def _side(self, old: Side, new: Side) -> Side:
        slot = new.slot if str(new.slot) else old.slot
        already_known = (
            new.team == self._shown.progress.comes_from(slot) and not self._changes_results
        )
        return Side(old.team if already_known else new.team or old.team, slot)


def describe(before: Plan, after: Plan, restated: frozenset[int]) -> list[str]:
    old, new = Overview(before), Overview(after)
    lines = [
        _("%(new)s takes the place of %(old)s.") % {"new": label.name, "old": old.name(code)}
        for code, label in after.labels.items()
        if label.name != old.name(code)
    ]
    if after.name != before.name:
        lines.append(_("Renamed to %s.") % after.name)
    if any(
        getattr(old.facts, k) != getattr(new.facts, k)
        for k in ("tiebreak", "places", "best_thirds")
    ):
        lines.append(new.format_text)
    for fixture in after.facts.schedule:
        was = old.facts.by_number.get(fixture.number)
        words = {
            "match": new.match(fixture.number),
            "round": fixture.round,
            "when": spell(fixture.kickoff),
        }
        if not was:
            lines.append(_("New match: %(match)s, %(when)s.") % words)
            continue
        if was.kickoff != fixture.kickoff:
            lines.append(
                _("Moved from %(old)s to %(when)s: %(match)s.")
                % (words | {"old": spell(was.kickoff)})
            )
        others = (
            was.number in restated and new.match(was.number).teams != old.match(was.number).teams
        )
        if was.result and (others or was.result != fixture.result):
            lines.append(
                _("Changed %(old)s to %(match)s.") % (words | {"old": old.match(was.number)})
            )
        elif was.result != fixture.result:
            lines.append(_("New result: %(match)s.") % words)
        elif was.sides != fixture.sides:
            lines.append(_("%(round)s: %(match)s.") % words)
    return lines


def _rows_of(plan: Plan) -> list[Row]:
    group_of = dict(plan.facts.entrants)
    return [
        Row(
            _("Match %d") % each.number,
            each.home,
            each.away,
            each.kickoff,
            number=each.number,
            group=group_of[each.home.team or ""] if each.stage == Stage.GROUP else "",
            round=each.round,
            stage=each.stage,
            result=each.result,
        )
        for each in plan.facts.schedule
    ]


def _as_in_the_file(ours: Fixture, new: Row) -> Fixture:
    home, away = (
        Side(team or side.team, side.slot)
        for team, side in zip(new.teams, (ours.home, ours.away), strict=True)
    )
    whole = new.result and not new.result.flaw(knockout=ours.stage != Stage.GROUP)
    return replace(ours, home=home, away=away, result=new.result if whole else None)


def _places(row: Row) -> set[Slot]:
    return {side.slot for side in row.sides if len(side.slot.groups) == 1}


def _agree(stored: Result | None, new: Result) -> bool:
    """A source that gives only the final score does not contradict a fuller result."""
    if not stored or stored.final_score != new.final_score:
        return False
    return new.penalties in (None, stored.penalties) and new.finish <= stored.finish
