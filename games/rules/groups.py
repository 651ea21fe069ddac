"""The group stage as a whole: tables, who is out and since when, and the ties still open."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

from .facts import Facts, Fixture, Stage
from .outlook import Outlook, outlook
from .precedence import Precedence
from .tables import Block, Meeting, Record, rank, record, split, with_places


@dataclass(frozen=True)
class Tie:
    """Teams that only the organiser can put in order."""

    teams: Block
    group: str | None  # None: third-placed teams of different groups
    # From when the tie's loser could be out. None if it decides only who plays whom.
    since: datetime | None


_table = lru_cache(maxsize=256)(rank)  # a new result changes only one group's table


class GroupStage:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._group_of = dict(facts.entrants)
        self._fixtures: dict[str, list[Fixture]] = {group: [] for group in facts.groups}
        for fixture in facts.schedule:
            if fixture.stage == Stage.GROUP:
                self._fixtures[self._group_of[fixture.home.team or ""]].append(fixture)

        self.meetings = {group: self._played(group) for group in facts.groups}
        by_scores = {
            group: _table(teams, self.meetings[group], facts.tiebreak)
            for group, teams in facts.groups.items()
        }
        self._precedence = Precedence(facts, by_scores.values())
        self.tables = {
            group: [part for block in table for part in self._precedence.separate(block)]
            for group, table in by_scores.items()
        }
        self._outlooks = {group: self._outlook(group) for group in facts.groups}

    @cached_property
    def exits(self) -> dict[str, datetime]:
        """The first kickoff after which each team certainly could not go through."""
        exits = {}
        for team in self._at_risk:
            when = self._exit(team, self._precedence.beats)
            fixtures = self._fixtures[self._group_of[team]]
            if not when and fixtures and self._facts.line_up_is_named:
                when = fixtures[-1].kickoff
            if when:
                exits[team] = when
        return exits

    @cached_property
    def ties(self) -> tuple[Tie, ...]:
        """The open ties that matter, to an exit or to the bracket."""
        ties = []
        for group, table in self.tables.items():
            for places, block in with_places(table):
                if len(block) > 1 and all(map(self._has_finished, block)):
                    since = self._costly_since(block)
                    blocks_bracket = (
                        self._outlooks[group].complete
                        and places[0] <= self._facts.places
                        and not self._facts.line_up_is_named
                    )
                    if since or blocks_bracket:
                        ties.append(Tie(block, group, since))
        for block in self.thirds:
            if len(block) > 1 and (since := self._costly_since(block)):
                ties.append(Tie(block, None, since))
        return tuple(ties)

    @cached_property
    def thirds(self) -> list[Block]:
        """The ranking of the third-placed teams of finished groups."""
        if not self._facts.best_thirds:
            return []
        teams = [
            team
            for group, known in self._outlooks.items()
            if known.complete and (team := self.holder(self._facts.places + 1, group))
        ]
        return [
            part for block in split(teams, self.record) for part in self._precedence.separate(block)
        ]

    @cached_property
    def qualified_thirds(self) -> Block:
        """The third-placed teams that go through, once all of them are known."""
        if not all(known.complete for known in self._outlooks.values()):
            return ()
        alive = [
            team
            for group in self.tables
            for team in self._sharing(self._facts.places + 1, group)
            if team not in self.exits
        ]
        known = len(alive) == self._facts.best_thirds and all(map(self.place_of, alive))
        return tuple(alive) if known else ()

    def record(self, team: str) -> Record:
        return record(team, self.meetings[self._group_of[team]])

    def place_of(self, team: str) -> int | None:
        """Where a team finishes in its group, as soon as nothing can change that."""
        group = self._group_of[team]
        if not self._outlooks[group].complete:
            return self._outlooks[group].certain_place(team)
        alone = (places[0] for places, block in with_places(self.tables[group]) if block == (team,))
        return next(alone, None)

    def holder(self, place: int, group: str) -> str | None:
        teams = self._facts.groups.get(group, ())
        return next((team for team in teams if self.place_of(team) == place), None)

    @cached_property
    def _at_risk(self) -> list[str]:
        line_up = self._facts.line_up.values() if self._facts.line_up_is_named else ()
        through = {side.team for side in line_up}
        return [team for team, group in self._facts.entrants if group and team not in through]

    @cached_property
    def _history(self) -> list[tuple[datetime, dict[str, Outlook]]]:
        """Every group's outlook after each kickoff that has a result."""
        playing: dict[datetime, set[str]] = {}
        for group, fixtures in self._fixtures.items():
            for fixture in fixtures:
                if fixture.result:
                    playing.setdefault(fixture.kickoff, set()).add(group)
        history = []
        outlooks: dict[str, Outlook] = {}
        for kickoff in sorted(playing):
            due = playing[kickoff] if outlooks else self._fixtures.keys()
            outlooks = outlooks | {group: self._outlook(group, kickoff) for group in due}
            history.append((kickoff, outlooks))
        return history

    def _exit(self, team: str, beats: Callable[[str, str], bool]) -> datetime | None:
        group = self._group_of[team]
        for kickoff, outlooks in self._history:
            if not (team in outlooks[group].hopeful or self._can_go_through(team, outlooks, beats)):
                return kickoff
        return None

    def _can_go_through(
        self, team: str, outlooks: dict[str, Outlook], beats: Callable[[str, str], bool]
    ) -> bool:
        places, own_group = self._facts.places, self._group_of[team]
        as_third = []
        for prospect in outlooks[own_group].prospects[team]:
            above = prospect.surely_above + sum(beats(rival, team) for rival in prospect.tied_with)
            if above < places:
                return True
            if above == places:
                as_third.append(prospect.best)
        if not as_third:
            return False
        best = max(as_third)
        better_thirds = sum(
            other.worst_third > best
            or (
                other.worst_third == best
                and other.complete
                and all(beats(rival, team) for rival in self._sharing(places + 1, group))
            )
            for group, other in outlooks.items()
            if group != own_group
        )
        return better_thirds < self._facts.best_thirds

    def _costly_since(self, block: Block) -> datetime | None:
        """The earliest exit that settling this tie could cause, or None if it could cause none."""
        return min(self._sooner_exits(block), default=None)

    def _sooner_exits(self, block: Block) -> Iterator[datetime]:
        for team in block:
            if team in self._at_risk:
                when = self._exit(team, lambda rival, own: not self._precedence.beats(own, rival))
                if when and (team not in self.exits or when < self.exits[team]):
                    yield when

    def _sharing(self, place: int, group: str) -> Block:
        blocks = (block for places, block in with_places(self.tables[group]) if place in places)
        return next(blocks, ())

    def _has_finished(self, team: str) -> bool:
        fixtures = self._fixtures[self._group_of[team]]
        own = [fixture for fixture in fixtures if team in _teams(fixture)]
        return bool(own) and all(fixture.result for fixture in own)

    def _played(self, group: str, until: datetime | None = None) -> tuple[Meeting, ...]:
        return tuple(
            Meeting(*_teams(fixture), fixture.result.score)
            for fixture in self._fixtures[group]
            if fixture.result and _is_by(fixture, until)
        )

    def _outlook(self, group: str, until: datetime | None = None) -> Outlook:
        unplayed = tuple(
            _teams(fixture)
            for fixture in self._fixtures[group]
            if not (fixture.result and _is_by(fixture, until))
        )
        facts = self._facts
        played = self._played(group, until)
        return outlook(facts.groups[group], played, unplayed, facts.tiebreak, facts.places)


def _teams(fixture: Fixture) -> tuple[str, str]:
    return fixture.home.team or "", fixture.away.team or ""


def _is_by(fixture: Fixture, until: datetime | None) -> bool:
    return until is None or fixture.kickoff <= until
