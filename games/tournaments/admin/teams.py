"""Renaming a team, and putting one out by hand."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from sweepstake.accounts.views import signed_in
from sweepstake.admin.pages import accepted, admin_url, form_page, posted

from .. import actions
from ..forms import StrikeForm, TeamForm
from ..models import Tournament
from ..overview import Overview
from ..plan import Label


def relabel(request: HttpRequest, tournament: Tournament, code: str) -> HttpResponse:
    team = get_object_or_404(tournament.teams, code=code)
    return form_page(
        request,
        title=team.name,
        form=TeamForm(posted(request), initial=team.label._asdict()),
        act=lambda **label: actions.relabel(
            tournament=tournament, team=code, label=Label(**label), by=signed_in(request)
        ),
        button=_("Save"),
        back=admin_url(tournament),
    )


def strike(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    shown = Overview(tournament.plan())
    withdrawal = _(
        "For a team that withdraws or is disqualified. A knockout opponent gets a walkover. For "
        "its group matches, enter the scores that were awarded."
    )
    return form_page(
        request,
        title=_("Put teams out: %s") % tournament,
        intro=withdrawal if shown.facts.fixtures else "",
        form=StrikeForm(posted(request), shown),
        act=lambda **fields: actions.strike_out(
            tournament=tournament, by=signed_in(request), accept=accepted(request), **fields
        ),
        button=_("Put them out"),
        back=request.path,
        template="tournaments/admin/strike.html",
        tournament=tournament,
        struck=[each for each in shown.departures[::-1] if each.code in dict(shown.facts.strikes)],
    )


def unstrike(request: HttpRequest, tournament: Tournament, code: str) -> HttpResponse:
    team = get_object_or_404(tournament.teams, code=code)
    return form_page(
        request,
        title=_("Bring %s back in?") % team,
        act=lambda: actions.undo_strike(
            tournament=tournament, team=code, by=signed_in(request), accept=accepted(request)
        ),
        button=_("Bring them back"),
        back=admin_url(tournament, "strike"),
    )
