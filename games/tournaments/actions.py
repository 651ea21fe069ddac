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
from sweepstake.refusal import Refusal, Unconfirmed
from sweepstake.text import free_slug, listed
from sweepstake.times import spell

from . import checks, importing
from .editing import Edit, store
from .models import Tournament, TournamentAudit
from .plan import Label, Plan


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
    TournamentAudit.objects.create(tournament=tournament, by=by, text=_("Added the tournament."))
    return tournament


class Imported(NamedTuple):
    tournament: Tournament
    reading: importing.Reading
    told: str = ""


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
    edit.plan = reading.plan
    edit.note(reading.changes)
    summary = [_("Imported a newer copy.")]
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
) -> str:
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
        line = now.match(entry.number)
        new = replace(line, fixture=edit.facts.by_number[entry.number], walkover=False)
        if not entry.was:
            summary.append(_("Saved %s.") % new)
        elif entry.result:
            summary.append(_("Corrected %(old)s to %(new)s.") % {"old": stored, "new": new})
        else:
            summary.append(_("Cleared %s.") % stored)
    if not summary:
        return _("That was already saved.")
    routine = not any(entry.was for entry in entries)
    gist = _("Saved %d results.") % len(summary) if routine and len(summary) > 3 else ""
    return edit.save(summary, accept=accept, routine=routine, gist=gist)


@transaction.atomic
def reschedule(
    *, tournament: Tournament, number: int, kickoff: datetime, by: User | None, accept: str = ""
) -> str:
    edit = Edit(tournament, by)
    old = checks.fixture(edit.facts, number)
    if kickoff == old.kickoff:
        return _("Nothing needed changing.")
    edit.facts = edit.facts.with_fixture(replace(old, kickoff=kickoff))
    checks.check_order(edit.facts)
    words = {"match": edit.before.match(number), "old": spell(old.kickoff), "new": spell(kickoff)}
    return edit.save([_("Moved %(match)s from %(old)s to %(new)s.") % words], accept=accept)


@transaction.atomic
def rule_on_tie(
    *, tournament: Tournament, order: Sequence[str], by: User | None, accept: str = ""
) -> str:
    """Say how teams that scores cannot separate were ranked, best first."""
    edit = Edit(tournament, by)
    earlier = edit.facts.rulings
    others = tuple(ruling for ruling in earlier if sorted(ruling) != sorted(order))
    edit.facts = replace(edit.facts, rulings=others)
    if not any(sorted(order) == sorted(tie.teams) for tie in progress(edit.facts).groups.ties):
        raise Refusal(_("Those teams are no longer tied."))
    if tuple(order) in earlier:
        return _("That was already saved.")
    edit.facts = replace(edit.facts, rulings=(*others, tuple(order)))
    names = ", ".join(map(edit.before.name, order))
    doubts = [
        _("The order becomes %(mine)s, though someone has just ranked them %(theirs)s.")
        % {"mine": names, "theirs": ", ".join(map(edit.before.name, ruling))}
        for ruling in earlier
        if ruling not in others
    ]
    summary = [_("Ranked tied teams: %s.") % names]
    return edit.save(summary, accept=accept, routine=not doubts, doubts=doubts)


@transaction.atomic
def withdraw_ruling(
    *, tournament: Tournament, order: Sequence[str], by: User | None, accept: str = ""
) -> str:
    edit = Edit(tournament, by)
    if tuple(order) not in edit.facts.rulings:
        raise Refusal(_("That ranking has already been taken back."))
    kept = tuple(ruling for ruling in edit.facts.rulings if ruling != tuple(order))
    edit.facts = replace(edit.facts, rulings=kept)
    names = ", ".join(map(edit.before.name, order))
    return edit.save([_("Took back the ranking %s.") % names], accept=accept)


@transaction.atomic
def name_teams(
    *,
    tournament: Tournament,
    seats: Mapping[Seat, str | None],
    by: User | None,
    accept: str = "",
    seen_empty: bool = False,
) -> str:
    """Say who plays in these knockout seats. None leaves one to be worked out.

    If they were `seen_empty`, taking one from a team that has it by now must be accepted.
    """
    edit = Edit(tournament, by)
    summary, doubts = [], []
    for seat, team in seats.items():
        if checks.fixture(edit.facts, seat.match).sides[seat].team != team:
            edit.facts = edit.facts.with_name(seat, team)
            words = {"team": team and edit.before.name(team), "number": seat.match}
            named = _("Put %(team)s in match %(number)d.")
            summary.append((named if team else _("Emptied a place in match %(number)d.")) % words)
            holder = edit.before.progress.pairings[seat.match].at(seat.end)
            if seen_empty and holder and holder != team:
                doubt = _("%(team)s replaces %(holder)s, just placed in match %(number)d.")
                doubts.append(doubt % (words | {"holder": edit.before.name(holder)}))
    if not summary:
        return _("That was already saved.")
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
) -> str:
    """Put teams out by hand, all at one moment."""
    edit = Edit(tournament, by)
    checks.check_strike(edit.before, teams, at)
    struck = dict(edit.facts.strikes) | dict.fromkeys(teams, at)
    strikes = (Strike(code, struck[code]) for code, _group in edit.facts.entrants if code in struck)
    edit.facts = replace(edit.facts, strikes=tuple(strikes))
    words = {"teams": listed(map(edit.before.name, teams)), "at": spell(at), "reason": reason}
    text = (
        _("Put out %(teams)s at %(at)s (%(reason)s).")
        if reason
        else _("Put out %(teams)s at %(at)s.")
    )
    # Someone who is catching up on several weeks would tie them all without meaning to.
    level = listed(edit.before.name(team) for team, then in edit.before.facts.strikes if then == at)
    doubt = _(
        "That is the very minute at which %s went out, so it counts as the same moment. If it was "
        "not, give each its own time."
    )
    return edit.save([text % words], accept=accept, doubts=[doubt % level] if level else [])


@transaction.atomic
def undo_strike(*, tournament: Tournament, team: str, by: User | None, accept: str = "") -> str:
    edit = Edit(tournament, by)
    kept = tuple(strike for strike in edit.facts.strikes if strike.team != team)
    if kept == edit.facts.strikes:
        raise Refusal(_("That team has not been put out by hand."))
    edit.facts = replace(edit.facts, strikes=kept)
    return edit.save([_("Undid putting out %s.") % edit.before.name(team)], accept=accept)


@transaction.atomic
def relabel(*, tournament: Tournament, team: str, label: Label, by: User | None) -> str:
    """Change what cards show. Their IDs keep the name that the team had at the opening."""
    edit = Edit(tournament, by)
    if label == edit.plan.labels[team]:
        return _("Nothing needed changing.")
    others = (each.name.casefold() for code, each in edit.plan.labels.items() if code != team)
    if label.name.casefold() in others:
        raise Refusal(_("Another team is already called %s.") % label.name)
    old = edit.before.name(team)
    edit.plan = replace(edit.plan, labels=edit.plan.labels | {team: label})
    text = (
        _("Changed the flag of %(old)s.") if old == label.name else _("Renamed %(old)s to %(new)s.")
    )
    return edit.save([text % {"old": old, "new": label.name}], accept="")
