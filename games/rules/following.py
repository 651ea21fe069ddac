"""What the rules of every game that is played on a tournament share."""

from dataclasses import replace

from . import changes, snapshot
from .facts import LARGEST_GROUP, MOST_MATCHES, MOST_TEAMS, Facts, Stage
from .moments import Moment
from .progress import Progress, progress
from .state import Foul, Json, rules_version


def opening_facts(data: Json) -> Facts:
    """The tournament as a game's opening entry has it."""
    return _checked(snapshot.load(data["tournament"]))


def facts_after(facts: Facts, event: str, data: Json) -> Facts:
    if event not in changes.EVENTS:
        raise Foul("this kind of game has no such entry")
    return _checked(changes.apply(facts, event, data))


def as_judged(terms: Json, facts: Facts) -> Facts:
    """A tournament under the version of the rules that a game's terms name."""
    return _taking_turns(facts, rules_version(terms) >= 2)


def marks(now: Progress) -> dict[str, Moment]:
    return {team: how.moment for team, how in now.exits.items()}


def was_corrected(then: Facts, now: Facts) -> bool:
    """Whether a result or an exit that stood `then` has since changed. New play is no change."""
    now = _taking_turns(now, then.rounds_take_turns)
    for old in then.fixtures:
        new = now.by_number.get(old.number)
        if old.result and not (new and (new.kickoff, new.result) == (old.kickoff, old.result)):
            return True
    before, after = marks(progress(then)), marks(progress(now))
    latest, doubt = max(before.values(), default=None), progress(then).in_doubt_from
    return any(after.get(team) != moment for team, moment in before.items()) or any(
        team not in before
        and latest
        and moment <= latest
        and not (doubt and doubt <= moment.kickoff)
        for team, moment in after.items()
    )


def _taking_turns(facts: Facts, turns: bool) -> Facts:
    return facts if facts.rounds_take_turns == turns else replace(facts, rounds_take_turns=turns)


def _checked(facts: Facts) -> Facts:
    """Refuses impossible or oversized facts: anyone can write a record, and a huge one is slow."""
    playing = {side.team for each in facts.fixtures for side in each.sides.values()}
    groups = [teams for teams in facts.groups.values() if playing.intersection(teams)]
    if len(facts.entrants) > MOST_TEAMS or len(facts.fixtures) > MOST_MATCHES:
        raise Foul("the tournament is larger than the site allows")
    if max(map(len, groups), default=0) > LARGEST_GROUP:
        raise Foul("a group is larger than the site allows")
    named = playing.union(*facts.rulings, dict(facts.strikes)) - {None}
    if not named <= dict(facts.entrants).keys():
        raise Foul("a team is named that is not in the tournament")
    for fixture in facts.fixtures:
        if fixture.result and fixture.result.flaw(knockout=fixture.stage != Stage.GROUP):
            raise Foul(f"the result of match {fixture.number} is impossible")
    return facts
