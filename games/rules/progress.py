"""How far a tournament has got: all that follows from its facts."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import lru_cache

from .bracket import Pairing, draw_options, pair_up, third_place_options
from .facts import Facts, Fixture, Seat, Slot, Stage, Strike
from .groups import GroupStage
from .moments import Moment
from .tables import Block
from .turns import STEP


class Cause(StrEnum):
    GROUP = "group"
    BEATEN = "beaten"
    STRUCK = "struck"


@dataclass(frozen=True)
class Exit:
    moment: Moment
    cause: Cause
    match: int | None = None


@dataclass(frozen=True)
class Progress:
    facts: Facts
    groups: GroupStage
    pairings: dict[int, Pairing]
    exits: dict[str, Exit]
    # Seats that only the organiser can fill, each with its candidates.
    open_seats: dict[Seat, Block]

    def comes_from(self, slot: Slot) -> str | None:
        """The team that an earlier match sends to this slot, once it has been played."""
        feeder = self.pairings.get(slot.winner_of or slot.loser_of or 0, Pairing(None, None))
        return feeder.winner if slot.winner_of else feeder.loser

    @property
    def unplayed(self) -> list[Fixture]:
        return [
            fixture
            for fixture in self.facts.schedule
            if not fixture.result and not self.pairings[fixture.number].walkover
        ]

    @property
    def in_doubt_from(self) -> datetime | None:
        """The earliest kickoff at which a missing result or an open tie could add an exit."""
        missing = [self.facts.counts_at(fixture) for fixture in self.unplayed]
        return min(missing + [tie.since for tie in self.groups.ties if tie.since], default=None)

    def is_in_doubt(self, moment: Moment) -> bool:
        """Whether another team could still turn out to have gone by then."""
        doubt = self.in_doubt_from
        return bool(doubt and doubt <= moment.kickoff)

    @property
    def finished(self) -> bool:
        return len(self.facts.entrants) - len(self.exits) <= 1


@lru_cache(maxsize=32)
def progress(facts: Facts) -> Progress:
    groups = GroupStage(facts)
    thirds = third_place_options(facts, groups)
    pairings = pair_up(facts, groups, thirds)

    found = [(team, Exit(Moment(at), Cause.GROUP)) for team, at in groups.exits.items()]
    for fixture in facts.knockouts:
        loser = pairings[fixture.number].loser
        if loser and fixture.result and fixture.stage == Stage.KNOCKOUT:
            moment = Moment(facts.counts_at(fixture), fixture.result.finish)
            found.append((loser, Exit(moment, Cause.BEATEN, fixture.number)))
    for strike in facts.strikes:
        found.append((strike.team, Exit(_struck_at(strike, facts, pairings), Cause.STRUCK)))

    exits: dict[str, Exit] = {}
    for team, how in sorted(found, key=lambda pair: pair[1].moment):
        exits.setdefault(team, how)
    open_seats = {seat: teams for seat, teams in thirds.items() if len(teams) > 1}
    # A team put out by hand still takes its place in a draw, and gives a walkover there.
    beaten = {pairings[each.number].loser for each in facts.knockouts}
    open_seats |= draw_options(facts, pairings, beaten | groups.exits.keys())
    return Progress(facts, groups, pairings, exits, open_seats)


def _struck_at(strike: Strike, facts: Facts, pairings: dict[int, Pairing]) -> Moment:
    """When a team that was put out by hand goes: normally at the time given.

    If several rounds kick off at that time, it keeps its wins in them and goes in the next.
    """
    then = [each for each in facts.knockouts if each.kickoff == strike.at]
    after_wins = {
        facts.counts_at(each) + STEP
        for each in then
        if each.result and pairings[each.number].winner == strike.team
    }
    return Moment(max(after_wins.intersection(map(facts.counts_at, then)), default=strike.at))
