"""What a change to a tournament would contradict."""

from collections import Counter
from dataclasses import dataclass, field

from .facts import Facts, Fixture, Seat, Side, Stage
from .progress import Progress, progress


@dataclass
class Conflicts:
    """The later results and named teams that cannot stand, and the facts without them."""

    remaining: Facts
    results: list[int] = field(default_factory=list)
    names: list[Seat] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.results or self.names)


def conflicts(before: Facts, after: Facts) -> Conflicts:
    found = Conflicts(after)
    was = progress(before)
    while True:
        now = progress(found.remaining)
        if seats := misplaced(now):
            found.names += seats
            for seat in seats:
                found.remaining = found.remaining.with_name(seat, None)
        elif numbers := [each.number for each in now.facts.knockouts if _is_void(each, was, now)]:
            found.results += numbers
            for number in numbers:
                found.remaining = found.remaining.with_result(number, None)
        else:
            return found


def already_out(fixture: Fixture, now: Progress) -> str | None:
    """A team in this match that was out before it. Only a knockout match minds."""
    if fixture.stage != Stage.KNOCKOUT:
        return None
    for team in now.pairings[fixture.number].teams or ():
        how = now.exits.get(team)
        if how and how.match != fixture.number and how.moment.kickoff <= fixture.kickoff:
            return team
    return None


def _is_void(fixture: Fixture, was: Progress, now: Progress) -> bool:
    if not fixture.result:
        return False
    teams = now.pairings[fixture.number].teams
    old = was.facts.by_number.get(fixture.number)
    others_played_it = old and old.result and was.pairings[fixture.number].teams != teams
    return bool(not teams or others_played_it or already_out(fixture, now))


def misplaced(now: Progress) -> list[Seat]:
    """Named teams that the tables rule out. A fully named line-up overrides the tables."""
    facts = now.facts
    entries = Counter(now.pairings[seat.match].at(seat.end) for seat in facts.line_up)
    return [
        seat
        for seat, side in facts.line_up.items()
        if side.team
        and (entries[side.team] > 1 or not (facts.line_up_is_named or _fits(side.team, side, now)))
    ]


def _fits(team: str, side: Side, now: Progress) -> bool:
    if team in now.groups.exits:
        return False
    place = side.slot.place
    if not place:
        return True
    if place <= now.facts.places and team not in now.facts.groups[side.slot.groups[0]]:
        return False
    return now.groups.place_of(team) in (None, place)
