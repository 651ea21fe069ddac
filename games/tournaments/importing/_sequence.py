"""Which round follows which, where a file's times are missing or equal."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import timedelta
from itertools import groupby

from games.rules.facts import Facts, Fixture, Stage
from games.rules.turns import FINAL, THIRD_PLACE, feeders_first, usually_before

from ..flags import identity
from .rows import Row

_HALF_A_DAY = timedelta(hours=12)
_BY_NUMBER = re.compile(r"(?:w|l|ru|(?:winner|loser)\D*|match )([0-9]+)(?: \w+)?", re.IGNORECASE)


def refers_by_number(text: str | None) -> int:
    """The 74 of “W74” or “Loser of match 74”, or 0."""
    found = _BY_NUMBER.fullmatch(text or "")
    return int(found[1]) if found else 0


def rough_time(rows: Iterable[Row]) -> Callable[[Row], float]:
    """A sort key by kickoff, in which a whole day is one time if any of its matches has none."""
    noons = {row.kickoff: row for row in rows if not row.timed}.values()
    return lambda row: next((noon for noon in noons if _same_day(noon, row)), row).order[0]


def matches_in_order(rows: list[Row]) -> list[Row]:
    when, ordered = rough_time(rows), []
    for _time, together in groupby(sorted(rows, key=lambda row: (when(row), row.number)), when):
        level = dict(enumerate(together))
        place = {row.number: index for index, row in level.items()}
        feeders = {i: {place[n] for n in _sources(row) if n in place} for i, row in level.items()}
        ordered += [level[index] for index in feeders_first(feeders)]
    return ordered


def rounds_in_order(rows: list[Row]) -> dict[str, list[Row]]:
    """Group sorted matches by round. If rounds start together, one that feeds another is first."""
    rounds: dict[str, list[Row]] = {}
    for row in rows:
        rounds.setdefault(row.round, []).append(row)
    when, ordered = rough_time(rows), []
    for _time, together in groupby(rounds, lambda name: when(rounds[name][0])):
        names = list(together)
        clues = {name: _Clues(name, rounds[name]) for name in names}
        ordered += feeders_first(
            {name: {each for each in names if clues[each].feeds(clues[name])} for name in names}
        )
    return {name: rounds[name] for name in ordered}


def fit_untimed(rows: list[Row]) -> list[Row]:
    """Move a match with no time from noon, as far as the other rounds of its day require.

    The knockout rounds must be in order.
    """
    rounds = _round_names(rows)
    last = [row for row in rows if row.stage == Stage.KNOCKOUT and row.round == rounds[-1]]

    def depth(row: Row) -> int:
        if row.stage == Stage.THIRD_PLACE:
            return len(rounds) - (len(last) == 1)  # beside the final, if that is listed
        return -1 if row.group else rounds.index(row.round)

    timed = [
        (row, row.kickoff, depth(row))
        for row in rows
        if row.timed and row.kickoff and _has_its_turn(row)
    ]

    def fitted(row: Row) -> Row:
        if row.timed or not row.kickoff or not _has_its_turn(row):
            return row
        own, day = depth(row), [(at, its) for other, at, its in timed if _same_day(row, other)]
        return replace(
            row,
            earliest=max((at for at, its in day if its < own), default=None),
            latest=min((at for at, its in day if its > own), default=None),
        ).near(row.kickoff)

    return list(map(fitted, rows))


def numbered_in_turn(rows: list[Row]) -> list[Row]:
    """Renumber the knockout matches if their numbers would put the rounds in the wrong order.

    The rules use match numbers to order rounds that share a kickoff. `rows` has the right order.
    """
    knockouts = [row for row in rows if not row.group]
    fixtures = tuple(
        Fixture(row.number, row.stage, row.round, row.kickoff, *row.sides)
        for row in knockouts
        if row.kickoff
    )
    read = (each.round for each in Facts((), fixtures).knockouts if each.stage == Stage.KNOCKOUT)
    meant = _round_names(sorted(knockouts, key=lambda row: row.order[0]))
    if len(fixtures) < len(knockouts) or list(dict.fromkeys(read)) == meant:
        return rows
    given = [row.number for row in knockouts]
    numbers = dict(zip(given, sorted(given), strict=True))
    return [row.renumbered(numbers) for row in rows]


class _Clues:
    """What a round's name and matches reveal about whether it comes before another."""

    def __init__(self, name: str, rows: list[Row]) -> None:
        self.name = name
        self.counted = re.fullmatch(r"(?:round|r)? ?([0-9])", name, re.IGNORECASE)
        self.numbers = {row.number for row in rows}
        self.sources = {number for row in rows for number in _sources(row)}
        self.playing = {identity(team or "") for row in rows for team in row.teams}
        self.winners = {
            identity(row.teams[not row.result.home_won] or "")
            for row in rows
            if row.result and not row.result.flaw(knockout=True)
        }

    def feeds(self, other: "_Clues") -> bool:
        if self.name == FINAL or other.name in usually_before(self.name):
            return False
        if other.name == FINAL or self.name in usually_before(other.name):
            return True
        if self.counted and other.counted:
            return self.counted[1] < other.counted[1]
        if self.numbers & other.sources or (
            len(other.playing) > 1 and other.playing < self.playing
        ):
            return True
        # The teams that play in both rounds must have won the earlier one.
        both = self.playing & other.playing
        return both <= self.winners and not both <= other.winners


def _sources(row: Row) -> set[int]:
    """The matches that this one names by number. The 1 of “Winner SF1” is no match's number."""
    texts = (text or "" for text in (*row.teams, *row.slot_texts))
    return {
        refers_by_number(text) for text in texts if not re.search(r"(?i)[qse]f|semi|quar", text)
    }


def _round_names(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(row.round for row in rows if row.stage == Stage.KNOCKOUT))


def _has_its_turn(row: Row) -> bool:
    """Whether the match has a set place among the rounds. One for fifth place, say, has none."""
    return row.stage != Stage.THIRD_PLACE or row.round == THIRD_PLACE


def _same_day(untimed: Row, other: Row) -> bool:
    if not (untimed.kickoff and other.kickoff):
        return False
    return -_HALF_A_DAY <= other.kickoff - untimed.kickoff < _HALF_A_DAY
