"""Who wins knockout bingo."""

from collections.abc import Sequence

from .facts import Facts, Stage
from .moments import Moment
from .money import MAIN_PRIZE
from .progress import Progress, progress
from .scoring import Award, ScoredCard, winning_cards


def marks(now: Progress) -> dict[str, Moment]:
    return {team: how.moment for team, how in now.exits.items()}


def awards(now: Progress, cards: Sequence[ScoredCard]) -> list[Award]:
    winners = winning_cards(cards, finished=now.finished)
    return [Award(MAIN_PRIZE, winners, _is_provisional(now, winners[0]))] if winners else []


def knockouts_have_begun(now: Progress) -> bool:
    return any(each.result for each in now.facts.fixtures if each.stage != Stage.GROUP)


def was_corrected(then: Facts, now: Facts) -> bool:
    """Whether anything that stood then has changed. Play going on from there does not count."""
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


def _is_provisional(now: Progress, winner: ScoredCard) -> bool:
    # With no full card, the win comes with the last exit of all.
    decided: Moment | None = winner.last_mark if winner.full else max(marks(now).values())
    return bool(decided and now.in_doubt_from and now.in_doubt_from <= decided.kickoff)
