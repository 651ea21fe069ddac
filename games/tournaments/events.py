"""What can happen in a tournament. See `sweepstake.events`."""

from datetime import datetime

from django.utils.translation import gettext_lazy as _

from sweepstake.events import Event, FreeText
from sweepstake.text import listed
from sweepstake.times import spell

from .models import TIEBREAKS, Tournament
from .overview import overruling_text
from .references import MatchRef, TeamRef


class TournamentEvent(Event):
    tournament: Tournament


# What somebody did, by hand or with a file. These make up the tournament's history.


class Added(TournamentEvent):
    says = _("Added the tournament.")


class CopyImported(TournamentEvent):
    says = _("Imported a newer copy.")


class Renamed(TournamentEvent):
    name: str
    says = _("Renamed to %(name)s.")


class FormatChanged(TournamentEvent):
    places: int
    best_thirds: int
    tiebreak: str

    def __str__(self) -> str:
        text = _(
            "Changed the format. Through from each group: %(places)d. Best of the next: "
            "%(best_thirds)d. Tie-break: %(tiebreak)s."
        )
        return text % (vars(self) | {"tiebreak": TIEBREAKS[self.tiebreak]})


class ResultSaved(TournamentEvent):
    match: MatchRef
    says = _("Saved %(match)s.")


class ResultCorrected(TournamentEvent):
    old: MatchRef
    match: MatchRef
    says = _("Corrected %(old)s to %(match)s.")


class ResultCleared(TournamentEvent):
    match: MatchRef
    says = _("Cleared %(match)s.")


class ResultContradicted(TournamentEvent):
    match: MatchRef

    def __str__(self) -> str:
        words = {"match": self.match, "round": self.match.stage}
        return _("Cleared as a consequence: the result %(match)s (%(round)s).") % words


class MatchAdded(TournamentEvent):
    match: MatchRef
    kickoff: datetime
    says = _("New match: %(match)s, %(kickoff)s.")


class MatchMoved(TournamentEvent):
    match: MatchRef
    old: datetime
    new: datetime
    says = _("Moved %(match)s from %(old)s to %(new)s.")


class SidesChanged(TournamentEvent):
    match: MatchRef

    def __str__(self) -> str:
        return _("%(round)s: %(match)s.") % {"round": self.match.stage, "match": self.match}


class TieRanked(TournamentEvent):
    order: list[TeamRef]

    def __str__(self) -> str:
        return _("Ranked tied teams: %s.") % _in_order(self.order)


class RankingWithdrawn(TournamentEvent):
    order: list[TeamRef]

    def __str__(self) -> str:
        return _("Took back the ranking %s.") % _in_order(self.order)


class TeamPlaced(TournamentEvent):
    team: TeamRef
    number: int
    says = _("Put %(team)s in match %(number)d.")


class PlaceEmptied(TournamentEvent):
    number: int
    says = _("Emptied a place in match %(number)d.")


class PlaceContradicted(TournamentEvent):
    team: TeamRef
    number: int
    says = _("Cleared as a consequence: the place of %(team)s in match %(number)d.")


class Struck(TournamentEvent):
    teams: list[TeamRef]
    at: datetime
    reason: FreeText

    def __str__(self) -> str:
        words = {"teams": listed(map(str, self.teams)), "at": spell(self.at), "reason": self.reason}
        if self.reason:
            return _("Put out %(teams)s at %(at)s (%(reason)s).") % words
        return _("Put out %(teams)s at %(at)s.") % words


class StrikeUndone(TournamentEvent):
    team: TeamRef
    says = _("Undid putting out %(team)s.")


class TeamRenamed(TournamentEvent):
    team: TeamRef
    name: str
    says = _("Renamed %(team)s to %(name)s.")


class FlagChanged(TournamentEvent):
    team: TeamRef
    says = _("Changed the flag of %(team)s.")


# What followed from it. These are announced, but not stored: the results already imply them.


class WentOut(TournamentEvent):
    teams: list[TeamRef]
    says = _("Out: %(teams)s.")


class BackIn(TournamentEvent):
    teams: list[TeamRef]
    says = _("Back in: %(teams)s.")


# What the organiser is asked before an edit goes ahead, or told after it.


class WillClearResult(TournamentEvent):
    match: MatchRef

    def __str__(self) -> str:
        text = _("This contradicts the result %(match)s (%(round)s), which will be cleared.")
        return text % {"match": self.match, "round": self.match.stage}


class WillClearPlace(TournamentEvent):
    team: TeamRef
    number: int
    says = _("This contradicts the place of %(team)s in match %(number)d, which will be cleared.")


class ReplacesRanking(TournamentEvent):
    mine: list[TeamRef]
    theirs: list[TeamRef]

    def __str__(self) -> str:
        text = _("The order becomes %(mine)s, though someone has just ranked them %(theirs)s.")
        return text % {"mine": _in_order(self.mine), "theirs": _in_order(self.theirs)}


class ReplacesTeam(TournamentEvent):
    team: TeamRef | None
    holder: TeamRef
    number: int

    def __str__(self) -> str:
        text = _("%(team)s replaces %(holder)s, just placed in match %(number)d.")
        return text % (vars(self) | {"team": self.team or _("Nobody")})


class SameMinute(TournamentEvent):
    teams: list[TeamRef]
    says = _(
        "That is the very minute at which %(teams)s went out, so it counts as the same moment. If "
        "it was not, give each its own time."
    )


class TablesOverruled(TournamentEvent):
    teams: list[TeamRef]

    def __str__(self) -> str:
        return overruling_text(sorted(map(str, self.teams)))


class ManyResultsSaved(TournamentEvent):
    count: int
    says = _("Saved %(count)d results.")


class NobodyWentOut(TournamentEvent):
    says = _("Nobody went out.")


class AlreadySaved(TournamentEvent):
    says = _("That was already saved.")


class NothingToChange(TournamentEvent):
    says = _("Nothing needed changing.")


def _in_order(teams: list[TeamRef]) -> str:
    return ", ".join(map(str, teams))
