"""Working out a tournament's format from its matches, and refusing one that cannot be followed."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

from django.utils.translation import gettext as _

from games.rules.conflicts import overruled
from games.rules.facts import LARGEST_GROUP, Facts, Fixture, Stage
from games.rules.results import Flaw, Result
from sweepstake.refusal import Refusal

from ..checks import FLAWS, check_order
from ..overview import dash, overruling_text
from ..plan import Plan
from ._cells.round_names import usual_size
from .linking import link
from .problems import Problems
from .rounds import by_round
from .rows import Row


def lay_out(
    plan: Plan, rows: list[Row], problems: Problems, set_aside: list[str] | None = None
) -> Plan:
    """The plan with these rows as its fixtures, checked and linked into a bracket.

    A match that contradicts earlier results refuses the file. Given a `set_aside` list, it is left
    out instead, and the reason is added to the list.
    """
    if not rows:
        problems.stop()
        return plan
    names = {code: label.name for code, label in plan.labels.items()}
    fixtures, unfinished = [], {}
    for row in sorted(rows, key=lambda row: row.number):
        result = _checked(row, problems)
        if result and result.flaw(knockout=not row.group):
            unfinished[row.number], result = dash(result.final_score), None
        if row.kickoff:
            fixtures.append(
                Fixture(row.number, row.stage, row.round, row.kickoff, *row.sides, result)
            )
        else:
            problems.add(_("The match has no date."), row.where)
    rounds = _knockout_rounds(rows, fixtures)
    _check_groups(plan.facts, rows, names, problems)
    _check_rounds(rows, rounds, names, problems)
    problems.stop()

    places, best_thirds = _who_goes_through(plan.facts, rounds, problems)
    facts = replace(plan.facts, fixtures=tuple(fixtures), places=places, best_thirds=best_thirds)
    _check_slots(facts, rows, problems)
    problems.stop()
    try:
        check_order(facts)
    except Refusal as refusal:
        problems.add(str(refusal))
        problems.stop()

    where = {row.number: row.where for row in rows}
    facts, contradictions = link(facts, names)
    for number, text in contradictions:
        if set_aside is None:
            problems.add(text, where[number])
        else:
            set_aside.append(
                _("%(where)s was left out: %(why)s") % {"where": where[number], "why": text}
            )
    problems.stop()
    if kept_in := overruled(facts):
        problems.notes.append(overruling_text(sorted(names[team] for team in kept_in)))
    for number, score in unfinished.items():
        text = _("%(where)s ended %(score)s with no shoot-out given. Complete it under Results.")
        problems.notes.append(text % {"where": where[number], "score": score})
    still_level = {
        n: s for n, s in (plan.unfinished | unfinished).items() if not facts.by_number[n].result
    }
    return replace(plan, facts=facts, unfinished=still_level)


def _knockout_rounds(rows: list[Row], fixtures: list[Fixture]) -> list[list[Row]]:
    """The matches of each knockout round, with the rounds in the order that the rules give them."""
    place = {each.number: n for n, each in enumerate(Facts((), tuple(fixtures)).schedule)}
    rounds = by_round([row for row in rows if row.stage == Stage.KNOCKOUT]).values()
    return sorted(rounds, key=lambda matches: place.get(matches[0].number, len(place)))


def _checked(row: Row, problems: Problems) -> Result | None:
    result = row.result
    if result and row.group and result.extra_time and not result.penalties:
        result = Result(result.extra_time)
    flaw = result and result.flaw(knockout=not row.group)
    if flaw and flaw != Flaw.DRAWN_KNOCKOUT:
        problems.add(str(FLAWS[flaw]), row.where)
    return result


def _check_groups(facts: Facts, rows: list[Row], names: dict[str, str], problems: Problems) -> None:
    """A missing match would put teams out too early, so every pair must meet equally often."""
    met = Counter(frozenset(row.teams) for row in rows if row.group)
    matches = Counter(team for row in rows if row.group for team in row.teams)
    for group, teams in facts.groups.items():
        if len(teams) > 3 and (strays := [team for team in teams if matches[team] == 1]):
            for team in strays:
                where = next(row.where for row in rows if team in row.teams)
                text = _("“%(team)s” plays no other match in Group %(group)s. Is it misspelt?")
                problems.add(text % {"team": names[team], "group": group}, where)
            continue
        if len(teams) > LARGEST_GROUP:
            words = {"group": group, "teams": len(teams)}
            problems.add(_("Group %(group)s has %(teams)d teams. The most is 8.") % words)
            continue
        pairs = {pair: met[frozenset(pair)] for pair in combinations(teams, 2)}
        usual = 2 if 2 * list(pairs.values()).count(2) > len(pairs) else 1
        for (one, other), times in pairs.items():
            words = {"group": group, "one": names[one], "other": names[other], "times": times}
            if times < usual:
                text = _(
                    "Group %(group)s lacks a match between %(one)s and %(other)s. Is a row "
                    "missing, or a name misspelt?"
                )
                problems.add(text % words)
            elif times > usual:
                problems.add(
                    _("%(one)s and %(other)s meet %(times)d times in Group %(group)s.") % words
                )


def _check_rounds(
    rows: list[Row], rounds: list[list[Row]], names: dict[str, str], problems: Problems
) -> None:
    pairs = Counter(frozenset(row.teams) for matches in rounds for row in matches)
    for matches in rounds:
        seen: set[str] = set()
        for row in matches:
            again = all(row.teams) and pairs[frozenset(row.teams)] > 1
            if twice := set(filter(None, row.teams)) if again else seen.intersection(row.teams):
                text = _(
                    "%(team)s plays twice in one knockout round. Group matches need a Group "
                    "column; replays and two-legged ties cannot be followed."
                )
                problems.add(text % {"team": names[min(twice)]}, row.where)
            seen.update(filter(None, row.teams))
    for earlier, later in pairwise(rounds if _has_final(rounds) else rounds[:-1]):
        if len(earlier) > 2 * len(later):
            words = {"round": later[0].round, "winners": len(earlier)}
            problems.add(
                _("“%(round)s” has too few matches for the %(winners)d winners before it.") % words
            )
    for row in rows:
        if row.result and not row.group and not all(s.team or str(s.slot) for s in row.sides):
            problems.add(_("The match has a result, but not both its teams."), row.where)


def _who_goes_through(facts: Facts, rounds: list[list[Row]], problems: Problems) -> tuple[int, int]:
    """How many go through from each group, and how many more as the best in the next place."""
    byes = sum(max(2 * len(later) - len(earlier), 0) for earlier, later in pairwise(rounds))
    groups = len(facts.groups)
    if rounds and not _has_final(rounds):
        problems.notes.append(
            _("The file stops before the final. Import a newer copy when it has the rest.")
        )
    if not groups:
        entering = 2 * len(rounds[0]) + byes if rounds else 0
        if entering != len(facts.entrants):
            text = _("The bracket has room for %(room)d teams, but the file names %(named)d.")
            problems.add(text % {"room": entering, "named": len(facts.entrants)})
        elif byes:
            problems.notes.append(_("Teams that join after the first round: %d.") % byes)
        return facts.places, 0
    entering = 2 * len(rounds[0]) + byes if rounds else 0
    if len(rounds) < 2 and not _has_final(rounds):
        # The round may be only partly listed. Guess high, which can cross nobody off wrongly.
        usual = 1 << (2 * groups - 1).bit_length()
        stated = 2 * usual_size(rounds[0][0].round) if rounds else 0
        if entering < max(usual, stated):
            text = _(
                "The file does not have the whole first knockout round, so how many go through is "
                "a guess. Import a newer copy when it does."
            )
            problems.notes.append(text)
            return divmod(max(usual, stated), groups)
    said = sum(
        bool(s.slot.place or s.slot.bye) for each in rounds[1:] for r in each for s in r.sides
    )
    whole = byes == said or entering % groups == 0
    whole = whole and (byes > 0 or entering.bit_count() == 1)
    if not whole or not groups <= entering <= len(facts.entrants):
        sizes = ", ".join(f"{each[0].round}: {len(each)}" for each in rounds)
        problems.add(
            _("The knockout rounds do not make a bracket (%s). Is a match missing?") % sizes
        )
        problems.stop()
    return divmod(entering, groups)


def _has_final(rounds: list[list[Row]]) -> bool:
    return bool(rounds) and len(rounds[-1]) == 1 and usual_size(rounds[-1][0].round) <= 1


def _check_slots(facts: Facts, rows: list[Row], problems: Problems) -> None:
    knockouts = {fixture.number for fixture in facts.knockouts}
    taken = set()
    for row in sorted(rows, key=lambda row: row.order):
        for slot in (side.slot for side in row.sides):
            feeder = slot.winner_of or slot.loser_of
            automatic = bool(slot.place and slot.place <= facts.places)
            if feeder and feeder not in knockouts:
                problems.add(_("%s refers to no knockout match of the file.") % slot, row.where)
            elif slot.loser_of and row.stage == Stage.KNOCKOUT:
                problems.add(
                    _("A beaten team (%s) cannot play on for the title.") % slot, row.where
                )
            elif (feeder or automatic) and slot in taken:
                problems.add(_("%s already has a place in another match.") % slot, row.where)
            elif (slot.place or 0) > facts.places + bool(facts.best_thirds) or (
                automatic and len(slot.groups) > 1
            ):
                words = {"slot": slot, "places": facts.places}
                text = _(
                    "%(slot)s does not fit a bracket with room for %(places)d from each group."
                )
                problems.add(text % words, row.where)
            taken.add(slot)
