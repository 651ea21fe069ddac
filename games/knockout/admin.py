from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core.admin.setting_up import SetupAdmin, draft_saved
from games.core.models import Game, Status
from sweepstake.accounts.views import signed_in
from sweepstake.admin.pages import Done, admin_url, form_page, posted

from . import actions
from .forms import Choice, SetupForm
from .models import KIND, Setup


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


@admin.register(Setup)
class KnockoutAdmin(SetupAdmin):
    pages = [("add/", "add", _set_up), ("<object>/change/", "change", _set_up)]
