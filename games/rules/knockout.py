"""Who wins knockout bingo."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self
from uuid import UUID

from . import changes, snapshot
from .cards import TeamDeck, board_id
from .deck import Face, deal
from .facts import LARGEST_GROUP, MOST_MATCHES, MOST_TEAMS, Facts, Stage
from .moments import Moment, timestamp
from .money import MAIN_PRIZE, SECOND_PRIZE
from .progress import Progress, progress
from .scoring import Award, Marks, ScoredCard, winning_cards
from .state import Foul, Json, State, rules_version


class Knockout(State):
    def __init__(self, terms: Json, facts: Facts) -> None:
        super().__init__(terms)
        self.facts = as_judged(terms, facts)
        self.started = self.facts.started

    @cached_property
    def marks(self) -> Marks:  # type: ignore[override]
        return marks(progress(self.facts))

    @classmethod
    def opening(cls, terms: Json, data: Json) -> Self:
        return cls(terms, _checked(terms, snapshot.load(data["tournament"])))

    def after(self, event: str, data: Json) -> Self:
        if event not in changes.EVENTS:
            raise Foul("knockout bingo has no such entry")
        return type(self)(self.terms, _checked(self.terms, changes.apply(self.facts, event, data)))

    @staticmethod
    def deal(
        terms: Json, secret: bytes, *, start: int, quantity: int, dealt: Collection[UUID]
    ) -> dict[int, Face]:
        return deal(TeamDeck.from_terms(terms), secret, start=start, quantity=quantity, dealt=dealt)

    def card_id(self, symbols: Sequence[str]) -> UUID:
        names = {code: name for code, name, _group in self.terms["teams"]}
        return board_id(names[code] for code in symbols)

    @property
    def finished(self) -> bool:
        return progress(self.facts).finished

    def written_marks(self) -> Json:
        return {
            team: [timestamp(at), finish.name.lower()] for team, (at, finish) in self.marks.items()
        }

    def ends_sales(self, cards: Sequence[ScoredCard]) -> bool:
        if not self.terms["late_buy_in"]:
            return self.started
        return knockouts_have_begun(self.facts) or self.finished or any(card.full for card in cards)

    def awards(self, cards: Sequence[ScoredCard]) -> list[Award]:
        first = winning_cards(cards, finished=self.finished)
        if not first:
            return []
        main = self._award(MAIN_PRIZE, first)
        if SECOND_PRIZE not in self.shares or len(main.players) > 1:
            return [main]
        second = winning_cards([card for card in cards if card not in first], finished=False)
        return [main, self._award(SECOND_PRIZE, second)] if second else [main]

    def _award(self, prize: str, cards: tuple[ScoredCard, ...]) -> Award:
        # With no full card, the win comes with the last exit of all.
        at = cards[0].last_mark if cards[0].full else max(self.marks.values())
        return Award(
            prize, cards, at, provisional=bool(at and progress(self.facts).is_in_doubt(at))
        )


def as_judged(terms: Json, facts: Facts) -> Facts:
    """A tournament under the version of the rules that a game's terms name."""
    return _taking_turns(facts, rules_version(terms) >= 2)


def marks(now: Progress) -> dict[str, Moment]:
    return {team: how.moment for team, how in now.exits.items()}


def knockouts_have_begun(facts: Facts) -> bool:
    return any(each.result for each in facts.fixtures if each.stage != Stage.GROUP)


def was_corrected(then: Facts, now: Facts) -> bool:
    """Whether anything that stood then has changed. Play going on from there does not count."""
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


def _checked(terms: Json, facts: Facts) -> Facts:
    """A record comes from outside, and one past the limits could take for ever to check."""
    playing = {side.team for each in facts.fixtures for side in each.sides.values()}
    groups = [teams for teams in facts.groups.values() if playing.intersection(teams)]
    if len(facts.entrants) > MOST_TEAMS or len(facts.fixtures) > MOST_MATCHES:
        raise Foul("the tournament is larger than the site allows")
    if max(map(len, groups), default=0) > LARGEST_GROUP:
        raise Foul("a group is larger than the site allows")
    if sorted(facts.entrants) != sorted((code, group) for code, _name, group in terms["teams"]):
        raise Foul("the tournament's teams are not those of the terms")
    for fixture in facts.fixtures:
        if fixture.result and fixture.result.flaw(knockout=fixture.stage != Stage.GROUP):
            raise Foul(f"the result of match {fixture.number} is impossible")
    return facts
