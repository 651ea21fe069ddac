"""The one way in which a stored tournament changes: lock, check, write, log and tell the games."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import cast

from django.utils.translation import gettext as _

from games.rules.conflicts import Conflicts, conflicts, overruled
from games.rules.facts import Facts
from games.rules.progress import progress
from sweepstake.accounts.models import User
from sweepstake.refusal import Refusal, confirm
from sweepstake.text import listed

from .models import Match, Team, Tournament, TournamentAudit
from .overview import Overview, overruling_text
from .plan import Plan
from .signals import Notice, changed


class Edit:
    """Make one inside a transaction, change `plan` or its `facts`, and `save` it."""

    def __init__(self, tournament: Tournament, by: User | None) -> None:
        tournament.lock()
        self._tournament, self._by = tournament, by
        self.plan = tournament.plan()
        self.before = Overview(self.plan)

    @property
    def facts(self) -> Facts:
        return self.plan.facts

    @facts.setter
    def facts(self, facts: Facts) -> None:
        self.plan = replace(self.plan, facts=facts)

    def overview(self) -> Overview:
        return Overview(self.plan)

    def note(self, lines: list[str]) -> None:
        TournamentAudit.objects.bulk_create(
            TournamentAudit(tournament=self._tournament, by=self._by, text=text) for text in lines
        )

    def save(
        self,
        summary: list[str],
        *,
        accept: str,
        routine: bool = False,
        restated: Collection[int] = (),
        gist: str = "",
        doubts: Sequence[str] = (),
    ) -> str:
        """Returns what to tell the organiser, with any `gist` in place of the summary.

        `doubts`, anything that the edit contradicts, and a change of winner that is not `routine`
        must be accepted first: see `sweepstake.refusal.confirm`. A `restated` match has
        been given its teams and its result together, so its old result is not at stake.
        """
        found = conflicts(self.before.facts, self.facts, restated)
        lost = self._contradicted(found)
        self.facts = found.remaining
        if len(progress(self.facts).exits) == len(self.facts.entrants):
            raise Refusal(_("That would put every team out. The champion never goes out."))
        store(self._tournament, self.plan)

        old, new = self.before.facts.fixtures, self.facts.by_number
        corrects = any(each.result not in (None, new[each.number].result) for each in old)
        history = [*summary, *(_("Cleared as a consequence: %s.") % each for each in lost)]
        self.note(history)
        notices = self._tell_games(" ".join(history))
        warnings = [_("This contradicts %s, which will be cleared.") % each for each in lost]
        warnings += [notice.alarm for notice in notices if notice.alarm]
        overruling = self._overruling()
        if not routine:
            warnings += overruling if corrects else []
            warnings += [notice.warning for notice in notices if notice.warning]
        confirm([*doubts, *warnings], accept)
        news = [notice.news for notice in notices if notice.news]
        told = [gist, *history[len(summary) :]] if gist else history
        return " ".join([*told, *self._movements(routine), *overruling, *news])

    def _tell_games(self, summary: str) -> list[Notice]:
        replies = changed.send(
            Tournament,
            tournament=self._tournament,
            facts=self.facts,
            before=self.before.facts,
            summary=summary,
            by=self._by,
        )
        return [notice for _receiver, notices in replies for notice in cast(list[Notice], notices)]

    def _contradicted(self, found: Conflicts) -> list[str]:
        after = self.overview()
        lost = [
            _("the place of %(team)s in match %(number)d")
            % {"team": getattr(after.match(seat.match), seat.end).label.name, "number": seat.match}
            for seat in found.names
        ]
        for number in found.results:
            old = self.before.facts.by_number.get(number)
            line = (self.before if old and old.result else after).match(number)
            lost.append(
                _("the result %(match)s (%(round)s)") % {"match": line, "round": line.round}
            )
        return lost

    def _overruling(self) -> list[str]:
        teams = overruled(self.facts) - overruled(self.before.facts)
        return [overruling_text(sorted(map(self.overview().name, teams)))] if teams else []

    def _movements(self, routine: bool) -> list[str]:
        after = self.overview()
        was, now = self.before.progress.exits, after.progress.exits
        gone = [after.name(code) for code in now if code not in was]
        back = [after.name(code) for code in was if code not in now]
        lines = [_("Out: %s.") % listed(gone)] if gone else []
        if back:
            lines.append(_("Back in: %s.") % listed(back))
        return lines or ([_("Nobody went out.")] if routine else [])


def store(tournament: Tournament, plan: Plan) -> None:
    """Make the rows say what the plan says, touching only those that differ."""
    facts = plan.facts
    tournament.tiebreak, tournament.rulings = facts.tiebreak.value, list(map(list, facts.rulings))
    tournament.places, tournament.best_thirds = facts.places, facts.best_thirds
    tournament.name = plan.name
    tournament.save()
    team_ids = _store_teams(tournament, plan)
    _store_matches(tournament, plan, team_ids)


def _store_teams(tournament: Tournament, plan: Plan) -> dict[str, int]:
    rows = {team.code: team for team in tournament.teams.all()}
    struck = dict(plan.facts.strikes)
    ids = {}
    for code, group in plan.facts.entrants:
        team = rows.get(code) or Team(tournament=tournament, code=code)
        name, flag = plan.labels[code]
        if team.pk and team.name not in (name, *team.former_names):
            team.former_names.append(team.name)
        _write(team, {"name": name, "flag": flag, "group": group, "struck_at": struck.get(code)})
        ids[code] = team.pk
    return ids


def _store_matches(tournament: Tournament, plan: Plan, team_ids: dict[str, int]) -> None:
    rows = {match.number: match for match in tournament.matches.all()}
    for fixture in plan.facts.fixtures:
        match = rows.get(fixture.number) or Match(tournament=tournament, number=fixture.number)
        notes = {
            "by_hand": bool(fixture.result) and fixture.number in plan.by_hand,
            "unfinished": "" if fixture.result else plan.unfinished.get(fixture.number, ""),
        }
        _write(match, Match.columns(fixture, team_ids) | notes)


def _write(row: Team | Match, values: dict[str, object]) -> None:
    if row.pk is None or any(getattr(row, name) != value for name, value in values.items()):
        for name, value in values.items():
            setattr(row, name, value)
        row.save()
