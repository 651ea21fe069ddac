"""What each kind's own set-up screens share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from sweepstake.admin.pages import Done, GuardedAdmin, admin_url

from ..models import Game


class SetupAdmin(GuardedAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:core_game_changelist")  # one list holds every kind


def draft_saved(game: Game) -> Done:
    return Done(_("The draft is saved. Nobody sees it until you open it."), admin_url(game))
