"""A tournament as people read it: names, flags and sentences over the bare facts."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.facts import Fixture, Slot, Stage, Tiebreak
from games.rules.moments import Finish, Moment
from games.rules.progress import Cause, progress
from games.rules.results import Result, Score
from games.rules.tables import Block, scores_of, with_places
from sweepstake.text import listed

from .plan import Label, Plan


class End(NamedTuple):
    """One side of a match: its team or, until that is known, where the team will come from."""

    code: str | None
    label: Label
    lost: bool = False


@dataclass(frozen=True)
class MatchLine:
    fixture: Fixture
    round: str
    home: End
    away: End
    walkover: bool
    unfinished: str = ""
    withdrawn: bool = False  # one side was put out by hand before it

    def __str__(self) -> str:
        result = self.fixture.result
        text = f"{self.home.label.name} {self.score or _('v')} {self.away.label.name}"
        return f"{text} ({self.finish})" if result and self.finish else text

    @property
    def teams(self) -> tuple[str, str] | None:
        return (self.home.code, self.away.code) if self.home.code and self.away.code else None

    @property
    def is_knockout(self) -> bool:
        return self.fixture.stage != Stage.GROUP

    @property
    def score(self) -> str:
        return dash(self.fixture.result.final_score) if self.fixture.result else ""

    @property
    def finish(self) -> str:
        return _("walkover") if self.walkover else finish_text(self.fixture.result)


class Departure(NamedTuple):
    code: str
    label: Label
    moment: Moment
    why: str


class TableRow(NamedTuple):
    place: str
    label: Label
    group: str
    played: int
    difference: int
    goals: int
    points: int
    out: bool


def dash(score: Score) -> str:
    return f"{score[0]}–{score[1]}"


def finish_text(result: Result | None) -> str:
    if result and result.penalties:
        return _("%s on penalties") % dash(result.penalties)
    return _("after extra time") if result and result.extra_time else ""


def overruling_text(names: list[str]) -> str:
    text = _(
        "By the tables, %s would be out, but the knockout line-up is named and overrules them. If "
        "that is wrong, check the tie-break or work out the line-up from the tables again."
    )
    return text % listed(names)


def slot_text(slot: Slot) -> str:
    if slot.winner_of:
        return _("Winner of match %d") % slot.winner_of
    if slot.loser_of:
        return _("Loser of match %d") % slot.loser_of
    if not slot.place:
        return _("To be decided")
    named = {1: _("Winner of Group %s"), 2: _("Runner-up of Group %s"), 3: _("Third in Group %s")}
    return named.get(slot.place, _("Placed in Group %s")) % "/".join(slot.groups)


class Overview:
    def __init__(self, plan: Plan) -> None:
        self.facts = plan.facts
        self.labels = plan.labels
        self._unfinished = plan.unfinished
        self.progress = progress(plan.facts)
        self._group_of = dict(plan.facts.entrants)

    def name(self, code: str) -> str:
        return self.labels[code].name

    @property
    def format_text(self) -> str:
        facts = self.facts
        if not facts.fixtures:
            return _("There are no fixtures: the organiser ticks teams as they go out.")
        if not facts.groups:
            return _("A straight knockout, with no groups.")
        words = {"places": facts.places, "best": facts.best_thirds}
        through = _("The top %(places)d of each group go through.")
        if facts.best_thirds:
            through = _(
                "The top %(places)d of each group go through, plus the best %(best)d of the next."
            )
        rule = _("Teams level on points are split by goal difference first.")
        if facts.tiebreak == Tiebreak.HEAD_TO_HEAD:
            rule = _("Teams level on points are split by head-to-head results first.")
        return f"{through % words} {rule}"

    @cached_property
    def schedule(self) -> list[MatchLine]:
        return [self.match(fixture.number) for fixture in self.facts.schedule]

    @cached_property
    def pools(self) -> dict[str, list[End]]:
        """The teams by group, or with no groups all under ""."""
        return {
            group: [End(code, self.labels[code], code in self.progress.exits) for code in teams]
            for group, teams in (self.facts.groups or {"": tuple(self.labels)}).items()
        }

    def match(self, number: int) -> MatchLine:
        fixture, pairing = self.facts.by_number[number], self.progress.pairings[number]
        home, away = (
            End(code, self.labels[code], lost=code == pairing.loser)
            if (code := pairing.at(seat.end))
            else End(None, Label(slot_text(side.slot)))
            for seat, side in fixture.sides.items()
        )
        struck = {team for team, at in self.facts.strikes if at <= fixture.kickoff}
        name = fixture.round
        if fixture.stage == Stage.GROUP:
            name = _("Group %s") % self._group_of[pairing.home or ""]
        return MatchLine(
            fixture,
            name,
            home,
            away,
            pairing.walkover,
            self._unfinished.get(number, ""),
            bool(struck & {home.code, away.code}),
        )

    @cached_property
    def played(self) -> list[MatchLine]:
        """The latest first."""
        return [self.match(each.number) for each in self.facts.schedule[::-1] if each.result]

    @cached_property
    def unplayed(self) -> list[MatchLine]:
        return [self.match(fixture.number) for fixture in self.progress.unplayed]

    def awaited(self, now: datetime | None) -> list[MatchLine]:
        """Matches that have kicked off and lack a result. A replay has no `now`."""
        counts_at = self.facts.counts_at
        known = [counts_at(fixture) for fixture in self.facts.fixtures if fixture.result]
        until = max([*known, now] if now else known, default=None)
        due = (each for each in self.progress.unplayed if until and counts_at(each) <= until)
        return [self.match(fixture.number) for fixture in due]

    @cached_property
    def rounds(self) -> list[tuple[str, list[MatchLine]]]:
        """The rounds that lead to the title, each match beside those that feed it."""
        rounds: dict[str, list[Fixture]] = {}
        for fixture in self.facts.knockouts:
            if fixture.stage == Stage.KNOCKOUT:
                rounds.setdefault(fixture.round, []).append(fixture)
        for later, earlier in pairwise(reversed(rounds.values())):
            feeders = [side.slot.winner_of for each in later for side in each.sides.values()]
            order = {number: place for place, number in enumerate(feeders)}
            earlier.sort(key=lambda fixture: order.get(fixture.number, len(feeders)))
        return [(name, [self.match(f.number) for f in each]) for name, each in rounds.items()]

    @cached_property
    def placings(self) -> list[MatchLine]:
        return [line for line in self.schedule if line.fixture.stage == Stage.THIRD_PLACE]

    @cached_property
    def departures(self) -> list[Departure]:
        """By moment, and then by name."""
        found = [
            Departure(code, self.labels[code], how.moment, self._why(code))
            for code, how in self.progress.exits.items()
        ]
        return sorted(found, key=lambda each: (each.moment, each.label.name))

    @cached_property
    def tables(self) -> dict[str, list[TableRow]]:
        return {group: self._rows(table) for group, table in self.progress.groups.tables.items()}

    @cached_property
    def thirds(self) -> list[TableRow]:
        return self._rows(self.progress.groups.thirds)

    def _rows(self, blocks: list[Block]) -> list[TableRow]:
        groups, rows = self.progress.groups, []
        for places, block in with_places(blocks):
            for code in sorted(block, key=self.name):
                group = self._group_of[code]
                points, difference, goals = map(int, groups.record(code))
                how = self.progress.exits.get(code)
                rows.append(
                    TableRow(
                        place=f"={places[0]}" if len(block) > 1 else str(places[0]),
                        label=self.labels[code],
                        group=group,
                        played=len(scores_of(code, groups.meetings[group])),
                        difference=difference,
                        goals=goals,
                        points=points,
                        out=bool(how and how.cause != Cause.BEATEN),
                    )
                )
        return rows

    def _why(self, code: str) -> str:
        how = self.progress.exits[code]
        if how.cause == Cause.GROUP:
            return _("Could no longer get out of Group %s") % self._group_of[code]
        if how.match is None:
            return _("Put out by the organiser")
        result = self.facts.by_number[how.match].result
        assert result
        goals = sorted(result.penalties or result.final_score)
        text = {
            Finish.FULL_TIME: _("Lost %(score)s to %(winner)s"),
            Finish.EXTRA_TIME: _("Lost %(score)s to %(winner)s after extra time"),
            Finish.PENALTIES: _("Lost %(score)s to %(winner)s on penalties"),
        }[result.finish]
        winner = self.name(self.progress.pairings[how.match].winner or "")
        return text % {"score": dash((goals[0], goals[1])), "winner": winner}
