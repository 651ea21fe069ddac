"""Which stored match each row of a newer copy means. Sources number their matches differently."""

from collections.abc import Callable, Mapping
from datetime import timedelta

from django.utils.translation import gettext as _

from games.rules.facts import Slot
from games.rules.progress import Progress
from games.rules.turns import FINAL, THIRD_PLACE

from ..problems import Problems
from ..rows import Row

_SAME_TOURNAMENT_WITHIN = timedelta(days=500)


def stored_numbers(
    stored: Mapping[int, Row], now: Progress, incoming: list[Row], problems: Problems
) -> dict[int, int]:
    """For each match number in the file, its number here. A new match gets one that is free."""
    numbers: dict[int, int] = {}
    free = dict(stored)

    def playing(old: Row) -> set[str | None]:
        pairing = now.pairings[old.number]
        return {pairing.home, pairing.away} - {None}

    def same_round(new: Row, old: Row) -> bool:
        return not new.group and (new.round, new.stage) == (old.round, old.stage)

    def knockouts(new: Row, old: Row) -> bool:
        return not (new.group or old.group)

    # Signs that two rows are one match, surest first. Each is tried on the rows still unpaired.
    tests: list[Callable[[Row, Row], object]] = [
        lambda new, old: new.group and old.group and new.teams == old.teams,
        # Tried before comparing teams: if both semi-finals are corrected, these two swap theirs.
        lambda new, old: (
            same_round(new, old)
            and new.round in (FINAL, THIRD_PLACE)
            and new.kickoff == old.kickoff
        ),
        lambda new, old: bool(new.group) == bool(old.group) and set(new.teams) == playing(old),
        lambda new, old: knockouts(new, old) and _places(new) & _places(old),
        lambda new, old: same_round(new, old) and playing(old) & set(new.teams),
        # Several rounds may share a kickoff, so the time alone is tried last.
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
            found = (old for old in free.values() if new.number not in numbers and test(new, old))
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
        taken = {*stored, *numbers.values()}
        numbers.setdefault(new.number, max(taken) + 1 if new.number in taken else new.number)
    return numbers


def _places(row: Row) -> set[Slot]:
    """The group places, such as 1A, that feed this match."""
    return {side.slot for side in row.sides if len(side.slot.groups) == 1}
