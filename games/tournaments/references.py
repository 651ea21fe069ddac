"""How an event refers to a team or a match.

A team is its code. Its name is kept as it was that day, since "Play-off A" may be "Wales" by now.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.rules.facts import Slot, Stage
from games.rules.results import Result

from .overview import Overview, dash, finish_text, slot_text


@dataclass(frozen=True)
class TeamRef:
    code: str
    name: str = field(compare=False)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class MatchRef:
    number: int
    home: TeamRef | None
    away: TeamRef | None
    # Where each side comes from, which is all that can be said until its team is known.
    home_slot: str
    away_slot: str
    result: Result | None
    walkover: bool
    group: str
    round: str = field(compare=False)

    def __str__(self) -> str:
        home = self.home or slot_text(Slot.parse(self.home_slot))
        away = self.away or slot_text(Slot.parse(self.away_slot))
        if not self.result:
            return f"{home} {_('v')} {away}"
        text = f"{home} {dash(self.result.final_score)} {away}"
        finish = _("walkover") if self.walkover else finish_text(self.result)
        return f"{text} ({finish})" if finish else text

    @property
    def stage(self) -> str:
        return _("Group %s") % self.group if self.group else self.round


def team_ref(shown: Overview, code: str) -> TeamRef:
    return TeamRef(code, shown.name(code))


def team_refs(shown: Overview, codes: Iterable[str]) -> list[TeamRef]:
    return [team_ref(shown, code) for code in codes]


def match_ref(shown: Overview, number: int) -> MatchRef:
    fixture, pairing = shown.facts.by_number[number], shown.progress.pairings[number]
    in_group = fixture.stage == Stage.GROUP
    return MatchRef(
        number=number,
        home=team_ref(shown, pairing.home) if pairing.home else None,
        away=team_ref(shown, pairing.away) if pairing.away else None,
        home_slot=str(fixture.home.slot),
        away_slot=str(fixture.away.slot),
        result=fixture.result,
        walkover=pairing.walkover,
        group=dict(shown.facts.entrants)[pairing.home or ""] if in_group else "",
        round=fixture.round,
    )
