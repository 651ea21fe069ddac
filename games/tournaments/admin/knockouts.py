"""What only the organiser can know about who goes through, and where."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.rules.facts import Seat
from sweepstake.accounts.views import signed_in
from sweepstake.admin.pages import accepted, admin_url, form_page, posted
from sweepstake.text import listed

from .. import actions
from ..forms import SeatsForm, TieForm
from ..models import Tournament
from ..overview import Overview


def questions(shown: Overview) -> dict[str, Any]:
    """The forms that the results screen shows above the matches."""
    seats = shown.progress.open_seats
    return {
        "ties": [
            (tie, listed(sorted(map(shown.name, tie.teams))), TieForm(None, shown, tie.teams))
            for tie in shown.progress.groups.ties
        ],
        "seats_form": SeatsForm(None, shown, seats) if seats else None,
        "seats_title": _seats_title(shown),
    }


def tie(request: HttpRequest, tournament: Tournament, teams: str) -> HttpResponse:
    shown, back = Overview(tournament.plan()), admin_url(tournament, "results")
    tied = {"-".join(sorted(each.teams)): each.teams for each in shown.progress.groups.ties}
    if teams not in tied:
        messages.error(request, _("Those teams are no longer tied."))
        return redirect(back)
    return form_page(
        request,
        title=_("%s are level") % listed(sorted(map(shown.name, tied[teams]))),
        form=TieForm(posted(request), shown, tied[teams]),
        act=lambda order: actions.rule_on_tie(
            tournament=tournament, order=order, by=signed_in(request), accept=accepted(request)
        ),
        button=_("Save the order"),
        back=back,
    )


def untie(request: HttpRequest, tournament: Tournament, teams: str) -> HttpResponse:
    return form_page(
        request,
        title=_("Take back this ranking?"),
        intro=_("The teams are level again, and the results screen asks for their order."),
        act=lambda: actions.withdraw_ruling(
            tournament=tournament,
            order=teams.split("-"),
            by=signed_in(request),
            accept=accepted(request),
        ),
        button=_("Take it back"),
        back=admin_url(tournament, "results"),
    )


def seats(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    shown, back = Overview(tournament.plan()), admin_url(tournament, "results")
    if not shown.progress.open_seats:
        messages.error(request, _("No place in the bracket is waiting for a team."))
        return redirect(back)
    return form_page(
        request,
        title=_seats_title(shown),
        form=SeatsForm(posted(request), shown, shown.progress.open_seats),
        act=lambda seats: _name(request, tournament, seats),
        button=_("Save the places"),
        back=back,
    )


def line_up(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    shown = Overview(tournament.plan())
    anyone = dict.fromkeys(shown.facts.open_to_naming, tuple(shown.labels))
    return form_page(
        request,
        title=_("Name the knockout line-up"),
        intro=_(
            "The bracket fills itself from the results, so this is rarely needed. When every "
            "place in the first round is named, the line-up overrules the group tables: a team "
            "that is left out goes out at its group’s last kickoff."
        ),
        form=SeatsForm(posted(request), shown, anyone, filled=True),
        act=lambda seats: _name(request, tournament, seats),
        button=_("Save the line-up"),
        back=admin_url(tournament),
    )


def reset_line_up(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    facts = tournament.facts()
    seats = {seat: None for seat, side in facts.line_up.items() if side.slot.place}
    return form_page(
        request,
        title=_("Work out the line-up from the tables?"),
        intro=_("Teams that were placed by hand are taken out of the bracket."),
        act=lambda: _name(request, tournament, seats),
        button=_("Use the tables"),
        back=admin_url(tournament),
    )


def _seats_title(shown: Overview) -> str:
    sides = shown.facts.open_to_naming
    if any(sides[seat].slot.place for seat in shown.progress.open_seats):
        return _("Where do the third-placed teams play?")
    return _("Who plays whom in the next round?")


def _name(request: HttpRequest, tournament: Tournament, seats: Mapping[Seat, str | None]) -> str:
    return actions.name_teams(
        tournament=tournament, seats=seats, by=signed_in(request), accept=accepted(request)
    )
