from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core.admin.setting_up import SetupAdmin, draft_saved
from games.core.models import Game, Status
from sweepstake.accounts.views import signed_in
from sweepstake.admin.pages import Done, admin_url, form_page, posted
from sweepstake.refusal import Refusal

from . import actions
from .forms import Choice, SetupForm, choices
from .models import KIND, Setup
from .sizes import advice_for


def _set_up(request: HttpRequest, setup: Setup | None = None) -> HttpResponse:
    game = setup.game if setup else Game(kind=KIND)
    if game.status != Status.DRAFT:
        return redirect(admin_url(game))
    form = SetupForm(posted(request), game, request.GET.get("tournament", ""))

    @transaction.atomic
    def save(tournament: Choice, replay: bool, **fields: Any) -> Done:
        by = signed_in(request)
        chosen = tournament.tournament(replay=replay, by=by)
        return draft_saved(actions.save_draft(game=game, tournament=chosen, by=by, **fields))

    return form_page(
        request,
        title=_("Set up knockout bingo"),
        form=form,
        act=save,
        button=_("Preview"),
        back=admin_url(game) if setup else reverse("admin:index"),
        template="knockout/admin/set_up.html",
    )


def _advice(request: HttpRequest) -> HttpResponse:
    choice = choices().get(request.GET.get("tournament", ""))
    typed = request.GET.get("expected_cards", "")
    context: dict[str, Any] = {}
    try:
        if choice:
            cards = int(typed[:9]) if typed.isdecimal() else 0
            context["advice"] = advice_for(choice.plan.facts, cards)
    except Refusal as refusal:
        context["problem"] = refusal
    return render(request, "knockout/admin/advice.html", context)


@admin.register(Setup)
class KnockoutAdmin(SetupAdmin):
    pages = [
        ("add/", "add", _set_up),
        ("advice/", "advice", _advice),
        ("<object>/change/", "change", _set_up),
    ]
