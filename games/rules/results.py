"""The result of one match, and what makes one impossible."""

from dataclasses import dataclass
from enum import Enum, auto

from .moments import Finish

Score = tuple[int, int]
MOST_GOALS = 999


class Flaw(Enum):
    OUT_OF_RANGE = auto()
    EXTRA_IN_GROUP = auto()
    DRAWN_KNOCKOUT = auto()
    EXTRA_TIME_AFTER_WIN = auto()
    EXTRA_TIME_LOSES_GOALS = auto()
    PENALTIES_AFTER_WIN = auto()
    DRAWN_PENALTIES = auto()


@dataclass(frozen=True)
class Result:
    """Scores are (home, away). The one after extra time includes the goals of normal time."""

    score: Score
    extra_time: Score | None = None
    penalties: Score | None = None

    @property
    def finish(self) -> Finish:
        if self.penalties:
            return Finish.PENALTIES
        return Finish.EXTRA_TIME if self.extra_time else Finish.FULL_TIME

    @property
    def final_score(self) -> Score:
        return self.extra_time or self.score

    @property
    def home_won(self) -> bool:
        home, away = self.penalties or self.final_score
        return home > away

    def flaw(self, *, knockout: bool) -> Flaw | None:
        """Why no match can have ended like this, if that is so."""
        given = (*self.score, *(self.extra_time or ()), *(self.penalties or ()))
        if not all(0 <= goals <= MOST_GOALS for goals in given):
            return Flaw.OUT_OF_RANGE
        if not knockout:
            return Flaw.EXTRA_IN_GROUP if self.extra_time or self.penalties else None
        if self.extra_time:
            if not _level(self.score):
                return Flaw.EXTRA_TIME_AFTER_WIN
            if min(self.extra_time) < self.score[0]:
                return Flaw.EXTRA_TIME_LOSES_GOALS
        if not self.penalties:
            return Flaw.DRAWN_KNOCKOUT if _level(self.final_score) else None
        if not _level(self.final_score):
            return Flaw.PENALTIES_AFTER_WIN
        return Flaw.DRAWN_PENALTIES if _level(self.penalties) else None


def _level(score: Score) -> bool:
    return score[0] == score[1]
