"""The host's controls."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core.markup import CardMarkup
from games.core.models import Game, Status
from games.core.standings import Standings
from games.rules.housie import PATTERNS
from sweepstake.accounts.views import signed_in
from sweepstake.admin.pages import accepted, admin_url, form_page, posted
from sweepstake.refusal import Refusal, Unconfirmed

from . import actions
from .forms import CallForm, CorrectionForm, InsertionForm, TypedNumberForm
from .models import Setup
from .play import HousiePlay

# Longer than a double click, whose second half would otherwise see the first one's ball.
_BETWEEN_BALLS = timedelta(milliseconds=700)


def call(request: HttpRequest, setup: Setup) -> HttpResponse:
    """Answers the host's screen: static/js/host.js."""
    if request.method != "POST":  # on the way back from signing in
        return redirect(_host_url(setup.game))
    if "key" in request.POST:
        return JsonResponse(_record(request, setup.game))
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


def _record(request: HttpRequest, game: Game) -> dict[str, Any]:
    """Answers static/js/bag.js. Each of the `answers` is a label, and fields to send again with."""
    form = TypedNumberForm(request.POST)
    answers: list[tuple[str, dict[str, Any]]]
    try:
        if not form.is_valid():
            raise Refusal(_("Type a number from 1 to 90."))
        by, accept = signed_in(request), accepted(request)
        actions.record(game=game, by=by, accept=accept, **form.cleaned_data)
    except Unconfirmed as question:
        answers = [(_("Go ahead"), {"accept": question.token})]
        if form.cleaned_data["before"]:
            answers.append((_("Choose another place"), {"before": ""}))
        return {"told": str(question), "answers": answers}
    except actions.PlaceUnknown as question:
        answers = [(_("Before %d") % ball, {"before": ball}) for ball in question.meanwhile]
        answers.append((_("After %d") % question.meanwhile[-1], {"follows": question.meanwhile}))
        return {"told": str(question), "answers": answers}
    except actions.NothingLeftToWin:
        return {"told": _("Left over: the game was decided on an earlier ball."), "over": True}
    except Refusal as refusal:
        return {"told": str(refusal), "over": game.status != Status.OPEN}
    return {"ball": form.cleaned_data["ball"]}


def correct(request: HttpRequest, setup: Setup) -> HttpResponse:
    def done(was: int, ball: int | None) -> str:
        if ball is None:
            return _("%d has been taken back.") % was
        return _("%(was)d has been corrected to %(ball)d.") % {"was": was, "ball": ball}

    # The host's screen names the last call in the address, so Back does not offer the one before.
    last = setup.calls.last()
    form = CorrectionForm(
        posted(request), initial={"was": request.GET.get("was") or (last and last.ball)}
    )
    words = {"title": _("Correct a call"), "button": _("Correct it")}
    return _amending_page(request, setup, form, actions.correct, done, **words)


def insert(request: HttpRequest, setup: Setup) -> HttpResponse:
    def done(**numbers: int) -> str:
        return _("%(ball)d is now among the calls, just before %(before)d.") % numbers

    form = InsertionForm(posted(request))
    words = {"title": _("Insert a missed ball"), "button": _("Insert it")}
    return _amending_page(request, setup, form, actions.insert, done, **words)


def _amending_page(
    request: HttpRequest,
    setup: Setup,
    form: forms.Form,
    amend: Callable[..., None],
    done: Callable[..., str],
    *,
    title: str,
    button: str,
) -> HttpResponse:
    def act(**numbers: Any) -> str:
        with suppress(actions.AlreadyAmended):
            amend(game=setup.game, by=signed_in(request), accept=accepted(request), **numbers)
        return done(**numbers)

    calls = ", ".join(str(each.ball) for each in setup.calls.all())
    return form_page(
        request,
        title=title,
        intro=_("The calls so far: %s.") % calls if calls else _("No ball has been called yet."),
        form=form,
        act=act,
        button=button,
        back=_host_url(setup.game),
    )


def check(request: HttpRequest, setup: Setup) -> HttpResponse:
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


def again(request: HttpRequest, setup: Setup) -> HttpResponse:
    if request.method != "POST":  # on the way back from signing in
        return redirect(_host_url(setup.game))
    try:
        game = actions.play_again(game=setup.game, by=signed_in(request))
        return redirect(admin_url(game) if game.status == Status.DRAFT else _host_url(game))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(admin_url(setup.game))


def _host_url(game: Game) -> str:
    return reverse("leaderboard:screen", args=[game.slug, "host"])
