"""Setting up Housie, and the host's controls."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.core.admin.setting_up import SetupAdmin, draft_saved
from games.core.markup import CardMarkup
from games.core.models import Game, Status
from games.core.standings import Standings
from games.rules.housie import PATTERNS
from sweepstake.accounts.views import signed_in
from sweepstake.admin.pages import Done, accepted, admin_url, form_page, posted
from sweepstake.refusal import Refusal, Unconfirmed

from . import actions
from .forms import CallForm, CorrectionForm, SetupForm
from .models import KIND, Setup
from .play import HousiePlay

# Longer than a double click, whose second half would otherwise see the first one's ball.
_BETWEEN_BALLS = timedelta(milliseconds=700)


def _set_up(request: HttpRequest, setup: Setup | None = None) -> HttpResponse:
    game = setup.game if setup else Game(kind=KIND)
    if game.status != Status.DRAFT:
        return redirect(admin_url(game))

    def save(**fields: Any) -> Done:
        return draft_saved(actions.save_draft(game=game, by=signed_in(request), **fields))

    return form_page(
        request,
        title=_("Set up Housie"),
        form=SetupForm(posted(request), game),
        act=save,
        button=_("Preview"),
        back=admin_url(game) if setup else reverse("admin:index"),
        template="housie/admin/set_up.html",
    )


@require_POST
def _call(request: HttpRequest, setup: Setup) -> HttpResponse:
    """Answers the host's screen: static/js/host.js."""
    form = CallForm(request.POST)
    try:
        if not form.is_valid():
            raise Refusal(_("Type a number from 1 to 90."))
        gap = timedelta() if setup.real_bag else _BETWEEN_BALLS
        by, accept = signed_in(request), accepted(request)
        ball = actions.call(
            game=setup.game, not_within=gap, by=by, accept=accept, **form.cleaned_data
        )
    except Unconfirmed as question:
        return JsonResponse({"question": str(question), "accept": question.token})
    except actions.AlreadyCalled:
        crossed = _("Not recorded: another host has just called. Check the board.")
        return JsonResponse({"told": crossed if setup.real_bag else ""})
    except Refusal as refusal:
        return JsonResponse({"told": str(refusal), "pause": True})
    return JsonResponse({"ball": ball})


def _correct(request: HttpRequest, setup: Setup) -> HttpResponse:
    def act(**fields: Any) -> str:
        actions.correct(game=setup.game, by=signed_in(request), accept=accepted(request), **fields)
        return ""

    last = setup.calls.last()
    return form_page(
        request,
        title=_("Correct a call"),
        form=CorrectionForm(posted(request), initial={"was": last and last.ball}),
        act=act,
        button=_("Correct it"),
        back=_host_url(setup.game),
    )


def _check(request: HttpRequest, setup: Setup) -> HttpResponse:
    """A ticket by the start of its ID: what it has completed, and a claim for one on paper."""
    game, told = setup.game, ""
    if game.status == Status.DRAFT:
        return redirect(admin_url(game))
    wanted = (request.POST or request.GET).get("id", "").strip().lower().removeprefix("#")[:36]
    if request.method == "POST":
        try:
            won = actions.claim(game=game, card=UUID(wanted), by=signed_in(request))
            told = _("The claim is good: %s!") % won
        except (Refusal, ValueError) as refusal:
            told = str(refusal) if isinstance(refusal, Refusal) else ""
    standings = Standings(game)
    found = [card for card in standings.dealt if wanted and str(card.id).startswith(wanted)]
    context: dict[str, Any] = {"game": game, "wanted": wanted, "found": len(found), "told": told}
    if len(found) == 1:
        card, play = found[0], standings.play
        assert isinstance(play, HousiePlay)
        state, holder = play.state, standings.holders[card.player]
        lines = []
        for key in state.prizes:
            at = state.completed_at(card, key)
            needs = [
                card.symbols[cell] for cell in PATTERNS[key][0] if card.symbols[cell] in card.needs
            ]
            lines.append(
                (game.prize(key), at, at and state.calls[at - 1], state.missing(card, key), needs)
            )
        ticket = CardMarkup(game, play).card(card, holder.name)
        context |= {"card": card, "holder": holder, "ticket": ticket, "lines": lines}
    return TemplateResponse(request, "housie/admin/check.html", context)


@require_POST
def _again(request: HttpRequest, setup: Setup) -> HttpResponse:
    try:
        game = actions.play_again(game=setup.game, by=signed_in(request))
        return redirect(admin_url(game) if game.status == Status.DRAFT else _host_url(game))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(admin_url(setup.game))


def _host_url(game: Game) -> str:
    return reverse("leaderboard:screen", args=[game.slug, "host"])


@admin.register(Setup)
class HousieAdmin(SetupAdmin):
    pages = [
        ("add/", "add", _set_up),
        ("<object>/change/", "change", _set_up),
        ("<object>/call/", "call", _call),
        ("<object>/correct/", "correct", _correct),
        ("<object>/check/", "check", _check),
        ("<object>/again/", "again", _again),
    ]
