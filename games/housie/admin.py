"""Setting up Housie, and the routes to the host's controls."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core.admin.setting_up import SetupAdmin, draft_saved
from games.core.models import Game, Status
from sweepstake.accounts.views import signed_in
from sweepstake.admin.pages import Done, admin_url, form_page, posted

from . import _host, actions
from .forms import SetupForm
from .models import KIND, Setup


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


@admin.register(Setup)
class HousieAdmin(SetupAdmin):
    pages = [
        ("add/", "add", _set_up),
        ("<object>/change/", "change", _set_up),
        ("<object>/call/", "call", _host.call),
        ("<object>/correct/", "correct", _host.correct),
        ("<object>/insert/", "insert", _host.insert),
        ("<object>/check/", "check", _host.check),
        ("<object>/again/", "again", _host.again),
    ]
