"""Laying a newer copy over a stored tournament. Nothing is doubled, and a blank erases nothing."""

from dataclasses import replace
from functools import reduce

from django.utils.translation import gettext as _

from games.rules.conflicts import conflicts, misplaced
from games.rules.facts import Facts, Fixture, Side, Stage
from games.rules.progress import progress
from games.rules.results import Result

from .. import flags
from ..overview import Overview
from ..plan import Plan
from . import teams
from ._comparison.changes import describe
from ._comparison.same_matches import stored_numbers
from ._comparison.same_teams import SAME_DAY, recognise
from .problems import Problems
from .rows import Row

__all__ = ["Update", "describe"]


class Update:
    """The stored matches with the file's laid over them, as `rows` from which to make a plan."""

    def __init__(
        self, stored: Plan, incoming: list[Row], named: list[teams.Listed], problems: Problems
    ) -> None:
        self._stored, self._shown = stored, Overview(stored)
        self._old = {row.number: row for row in _rows_of(stored)}
        self.conflicts: list[str] = []
        # Matches whose result the file gives for the teams now in them: see `Reading.restated`.
        self.restated: frozenset[int] = frozenset()
        self._changes_results = False
        self._disputed: dict[str, Fixture] = {}  # for each conflict, the match as the file has it

        incoming = teams.sort_out(incoming, set(stored.facts.groups), problems)
        arriving = {flags.identity(team.name): team for team in named} | teams.named_in(incoming)
        codes, labels = recognise(stored, arriving, incoming, problems)
        self.plan = replace(stored, labels=labels)
        incoming = teams.with_codes(incoming, codes, problems)

        numbers = stored_numbers(self._old, self._shown.progress, incoming, problems)
        merged = dict(self._old)
        # Take the file's names for the rounds only if it lists more knockout matches than we have.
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
        """The plan without the file's results that depend on a result which we did not take.

        Say we keep a hand-entered win for Wales in match 7, where the file has Italy winning. The
        file's later win for “W7” is Italy's, and must not be given to Wales.
        """
        if not self._disputed:
            return plan
        facts = plan.facts
        disputed = reduce(Facts.with_fixture, self._disputed.values(), facts)
        theirs = Overview(replace(plan, facts=disputed))
        for fixture in plan.facts.knockouts:
            line, now = theirs.match(fixture.number), progress(facts)
            stored = self._old.get(fixture.number)
            # `lay_out` clears a match that contradicts earlier ones, and all that depend on it.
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
        """Reword “Kept…” for each hand-entered result that the file's earlier ones will clear."""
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
            moved = new.timed or abs(new.kickoff - old.kickoff) > SAME_DAY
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


def _agree(stored: Result | None, new: Result) -> bool:
    """Whether two results are the same, allowing the new one to omit extra time or penalties."""
    if not stored or stored.final_score != new.final_score:
        return False
    return new.penalties in (None, stored.penalties) and new.finish <= stored.finish
