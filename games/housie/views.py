"""What a player does with their tickets. Each works as a plain form too."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.core import visitors
from games.core.models import Card, Game, Player
from sweepstake.refusal import Refusal

from . import actions
from .models import KIND


@require_POST
def mark(request: HttpRequest, slug: str, uid: UUID) -> HttpResponse:
    def act(player: Player) -> str:
        typed = request.POST.get("mark") or request.POST.get("unmark", "")
        ball = int(typed) if typed.isdecimal() and len(typed) < 3 else 0
        actions.mark(card=_own(player, uid), ball=ball, marked="mark" in request.POST)
        return ""

    return _as_player(request, slug, act)


@require_POST
def claim(request: HttpRequest, slug: str, uid: UUID) -> HttpResponse:
    def act(player: Player) -> str:
        won = actions.claim(game=player.game, card=_own(player, uid).uid, by=player.user)
        return _("Your claim is good: %s!") % won

    return _as_player(request, slug, act)


@require_POST
def automatic(request: HttpRequest, slug: str) -> HttpResponse:
    def act(player: Player) -> str:
        actions.set_automatic_marking(player=player, on=request.POST.get("on", "off") != "off")
        return ""

    return _as_player(request, slug, act)


def _own(player: Player, uid: UUID) -> Card:
    return get_object_or_404(player.purchase.cards, uid=uid)


def _as_player(request: HttpRequest, slug: str, act: Callable[[Player], str]) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug, kind=KIND)
    try:
        if not (player := visitors.player(request, game)):
            raise Refusal(_("Sign in again to use your tickets."))
        told, ok = act(player), True
    except Refusal as refusal:
        told, ok = str(refusal), isinstance(refusal, actions.AlreadyWon)
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"ok": ok, "text": told})
    if told:
        messages.add_message(request, messages.SUCCESS if ok else messages.ERROR, told)
    return redirect(game)
