"""Every change to a tournament. Each edit returns what to tell the organiser.

`accept` answers the question that an earlier try raised: see `sweepstake.refusal.confirm`.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import PurePath
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from games.rules.facts import Seat, Strike
from games.rules.progress import progress
from games.rules.results import Result
from sweepstake.accounts.models import User
from sweepstake.events import Event, Told
from sweepstake.refusal import Refusal, Unconfirmed
from sweepstake.text import free_slug

from . import checks, events, importing
from ._differences import differences, result_change
from .editing import Edit, store
from .models import Tournament, TournamentAudit
from .plan import Label, Plan
from .references import match_ref, team_ref, team_refs


class Entry(NamedTuple):
    """A result as typed, with what the organiser saw, so that a stale form is noticed."""

    number: int
    teams: tuple[str, str]
    result: Result | None
    was: Result | None = None


@transaction.atomic
def create(
    *, plan: Plan, slug: str = "", source: str = "", by: User | None, for_a_game: bool = False
) -> Tournament:
    if slug and Tournament.objects.filter(slug=slug).exists():
        raise Refusal(_("There is already a tournament called %s.") % slug)
    slug = slug or free_slug(plan.name, Tournament.objects.all(), "tournament")
    tournament = Tournament(slug=slug, name=plan.name, source=source, for_a_game=for_a_game)
    store(tournament, plan)
    TournamentAudit.record([events.Added(tournament)], tournament=tournament, by=by)
    return tournament


class Imported(NamedTuple):
    tournament: Tournament
    reading: importing.Reading
    told: Told = Told()


@transaction.atomic
def import_file(
    *,
    data: bytes,
    file_name: str,
    options: importing.Options,
    tournament: Tournament | None = None,
    slug: str = "",
    by: User | None,
    accept: str = "",
) -> Imported:
    """Add a tournament from a file or, given one, bring it up to date."""
    title = re.sub(r"[-_\s]+", " ", slug or PurePath(file_name).stem).strip().title()
    if not tournament:
        reading = importing.read(data, options, title=title or _("Tournament"))
        tournament = create(plan=reading.plan, slug=slug, by=by)
        tournament.import_zone = options.zone.key
        tournament.save()
        return Imported(tournament, reading)
    edit = Edit(tournament, by)
    tournament.import_zone = options.zone.key
    reading = importing.read(data, options, edit.plan, title=title)
    if reading.plan == edit.plan:
        return Imported(tournament, reading)
    edit.note(list(differences(tournament, edit.plan, reading.plan, reading.restated)))
    edit.plan = reading.plan
    summary = [events.CopyImported(tournament)]
    return Imported(
        tournament, reading, edit.save(summary, accept=accept, restated=reading.restated)
    )


def preview_import(**arguments: Any) -> tuple[importing.Reading, Unconfirmed | None]:
    """What `import_file` would do, and what it would ask first. Nothing is changed."""
    question = None
    with transaction.atomic():
        try:
            imported = import_file(**arguments)
        except Unconfirmed as asked:
            question, imported = asked, import_file(**arguments, accept=asked.token)
        transaction.set_rollback(True)
    return imported.reading, question


@transaction.atomic
def create_replay(
    *, plan: Plan, source: str, by: User | None, for_a_game: bool = False
) -> Tournament:
    """A copy without results, to be played again."""
    slug = free_slug(f"{source[:32]}-replay", Tournament.objects.all(), "replay")
    name = f"{plan.name[:80]} ({_('replay')}{slug.rpartition('replay')[2].replace('-', ' ')})"
    plan = replace(plan.before_play(), name=name)
    return create(plan=plan, slug=slug, source=source, by=by, for_a_game=for_a_game)


@transaction.atomic
def delete(*, tournament: Tournament) -> None:
    tournament.lock()
    try:
        tournament.delete()
    except ProtectedError:
        raise Refusal(_("A game is played on this tournament, so it has to stay.")) from None


@transaction.atomic
def discard_if_untouched(*, pk: int) -> None:
    """Remove a tournament that was added for a game, unless anyone has worked on it since."""
    # The caller holds a game's lock, so it must not wait for this one. Locked means in use.
    unused = Tournament.objects.select_for_update(skip_locked=True).filter(pk=pk, for_a_game=True)
    if (tournament := unused.first()) and tournament.audit.count() == 1:
        with suppress(ProtectedError):
            tournament.delete()


@transaction.atomic
def set_results(
    *, tournament: Tournament, entries: Sequence[Entry], by: User | None, accept: str = ""
) -> Told:
    """Enter, correct or clear results: all of them, or none."""
    edit = Edit(tournament, by)
    summary = []
    for entry in sorted(
        entries, key=lambda entry: edit.facts.counts_at(checks.fixture(edit.facts, entry.number))
    ):
        stored = edit.before.match(entry.number)
        if entry.result == stored.fixture.result and entry.teams == stored.teams:
            continue  # sent twice, or a colleague was quicker
        now = edit.overview() if stored.is_knockout else edit.before
        checks.check_result(now, entry.number, entry.teams, entry.result, was=entry.was)
        edit.facts = edit.facts.with_result(entry.number, entry.result)
        edit.plan = replace(edit.plan, by_hand=edit.plan.by_hand | {entry.number})
        new = replace(match_ref(now, entry.number), result=entry.result, walkover=False)
        summary.append(result_change(tournament, match_ref(edit.before, entry.number), new))
    if not summary:
        return Told(events.AlreadySaved(tournament))
    routine = not any(entry.was for entry in entries)
    gist = events.ManyResultsSaved(tournament, len(summary)) if routine and len(summary) > 3 else ""
    return edit.save(summary, accept=accept, routine=routine, gist=gist)


@transaction.atomic
def reschedule(
    *, tournament: Tournament, number: int, kickoff: datetime, by: User | None, accept: str = ""
) -> Told:
    edit = Edit(tournament, by)
    old = checks.fixture(edit.facts, number)
    if kickoff == old.kickoff:
        return Told(events.NothingToChange(tournament))
    edit.facts = edit.facts.with_fixture(replace(old, kickoff=kickoff))
    checks.check_order(edit.facts)
    moved = events.MatchMoved(tournament, match_ref(edit.before, number), old.kickoff, kickoff)
    return edit.save([moved], accept=accept)


@transaction.atomic
def rule_on_tie(
    *, tournament: Tournament, order: Sequence[str], by: User | None, accept: str = ""
) -> Told:
    """Say how teams that scores cannot separate were ranked, best first."""
    edit = Edit(tournament, by)
    earlier = edit.facts.rulings
    others = tuple(ruling for ruling in earlier if sorted(ruling) != sorted(order))
    edit.facts = replace(edit.facts, rulings=others)
    if not any(sorted(order) == sorted(tie.teams) for tie in progress(edit.facts).groups.ties):
        raise Refusal(_("Those teams are no longer tied."))
    if tuple(order) in earlier:
        return Told(events.AlreadySaved(tournament))
    edit.facts = replace(edit.facts, rulings=(*others, tuple(order)))
    ranked = team_refs(edit.before, order)
    doubts = [
        events.ReplacesRanking(tournament, ranked, team_refs(edit.before, ruling))
        for ruling in earlier
        if ruling not in others
    ]
    summary = [events.TieRanked(tournament, ranked)]
    return edit.save(summary, accept=accept, routine=not doubts, doubts=doubts)


@transaction.atomic
def withdraw_ruling(
    *, tournament: Tournament, order: Sequence[str], by: User | None, accept: str = ""
) -> Told:
    edit = Edit(tournament, by)
    if tuple(order) not in edit.facts.rulings:
        raise Refusal(_("That ranking has already been taken back."))
    kept = tuple(ruling for ruling in edit.facts.rulings if ruling != tuple(order))
    edit.facts = replace(edit.facts, rulings=kept)
    withdrawn = events.RankingWithdrawn(tournament, team_refs(edit.before, order))
    return edit.save([withdrawn], accept=accept)


@transaction.atomic
def name_teams(
    *,
    tournament: Tournament,
    seats: Mapping[Seat, str | None],
    by: User | None,
    accept: str = "",
    seen_empty: bool = False,
) -> Told:
    """Say who plays in these knockout seats. None leaves one to be worked out.

    If they were `seen_empty`, taking one from a team that has it by now must be accepted.
    """
    edit = Edit(tournament, by)
    summary: list[Event] = []
    doubts = []
    for seat, team in seats.items():
        if checks.fixture(edit.facts, seat.match).sides[seat].team != team:
            edit.facts = edit.facts.with_name(seat, team)
            named = team_ref(edit.before, team) if team else None
            summary.append(
                events.TeamPlaced(tournament, named, seat.match)
                if named
                else events.PlaceEmptied(tournament, seat.match)
            )
            holder = edit.before.progress.pairings[seat.match].at(seat.end)
            if seen_empty and holder and holder != team:
                replaced = team_ref(edit.before, holder)
                doubts.append(events.ReplacesTeam(tournament, named, replaced, seat.match))
    if not summary:
        return Told(events.AlreadySaved(tournament))
    checks.check_names(edit.overview(), seats)
    return edit.save(summary, accept=accept, doubts=doubts)


@transaction.atomic
def strike_out(
    *,
    tournament: Tournament,
    teams: Collection[str],
    at: datetime,
    reason: str,
    by: User | None,
    accept: str = "",
) -> Told:
    """Put teams out by hand, all at one moment."""
    edit = Edit(tournament, by)
    checks.check_strike(edit.before, teams, at)
    struck = dict(edit.facts.strikes) | dict.fromkeys(teams, at)
    strikes = (Strike(code, struck[code]) for code, _group in edit.facts.entrants if code in struck)
    edit.facts = replace(edit.facts, strikes=tuple(strikes))
    summary = [events.Struck(tournament, team_refs(edit.before, teams), at, reason)]
    # Someone who is catching up on several weeks would tie them all without meaning to.
    level = team_refs(edit.before, (team for team, then in edit.before.facts.strikes if then == at))
    doubts = [events.SameMinute(tournament, level)] if level else []
    return edit.save(summary, accept=accept, doubts=doubts)


@transaction.atomic
def undo_strike(*, tournament: Tournament, team: str, by: User | None, accept: str = "") -> Told:
    edit = Edit(tournament, by)
    kept = tuple(strike for strike in edit.facts.strikes if strike.team != team)
    if kept == edit.facts.strikes:
        raise Refusal(_("That team has not been put out by hand."))
    edit.facts = replace(edit.facts, strikes=kept)
    return edit.save([events.StrikeUndone(tournament, team_ref(edit.before, team))], accept=accept)


@transaction.atomic
def relabel(*, tournament: Tournament, team: str, label: Label, by: User | None) -> Told:
    """Change what cards show. Their IDs keep the name that the team had at the opening."""
    edit = Edit(tournament, by)
    if label == edit.plan.labels[team]:
        return Told(events.NothingToChange(tournament))
    others = (each.name.casefold() for code, each in edit.plan.labels.items() if code != team)
    if label.name.casefold() in others:
        raise Refusal(_("Another team is already called %s.") % label.name)
    old = team_ref(edit.before, team)
    edit.plan = replace(edit.plan, labels=edit.plan.labels | {team: label})
    if old.name == label.name:
        return edit.save([events.FlagChanged(tournament, old)], accept="")
    return edit.save([events.TeamRenamed(tournament, old, label.name)], accept="")
