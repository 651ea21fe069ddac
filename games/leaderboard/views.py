from __future__ import annotations

from typing import Any
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_GET, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.core.markup import join
from games.core.models import Game, Status
from games.core.views import public_game
from sweepstake.accounts.models import User

from .board import Board, board_of
from .log_text import described
from .stream import PASS_HEADER, Pass
from .updates import SCREENS, update

_always_fresh = cache_control(private=True, no_cache=True)


@require_safe
@_always_fresh
def home(request: HttpRequest) -> HttpResponse:
    boards = map(board_of, Game.objects.filter(status=Status.OPEN))
    over = Game.objects.filter(status__in=[Status.SETTLED, Status.CANCELLED])
    finished = _page(request, over, 10)
    context = {
        "playing": [(board, board.holder_of.get(request.user.pk)) for board in boards],
        "finished": [(game, _winners(game)) for game in finished],
        "page": finished,
        "founded": User.objects.filter(is_staff=True).exists(),
    }
    return render(request, "leaderboard/home.html", context)


@require_safe
@_always_fresh
def game(request: HttpRequest, slug: str) -> HttpResponse:
    board = board_of(public_game(slug))
    personal = board.personal(request.user.pk)
    return _render(
        request,
        "game",
        board,
        regions={**board.shared, "mine": personal["mine"], "own_row": personal["own-row"]},
        just_dealt="dealt" in request.GET,
    )


@require_safe
@_always_fresh
def table(request: HttpRequest, slug: str) -> HttpResponse:
    board = board_of(public_game(slug))
    page = _page(request, board.standings.ranking, 100)
    rows = board.rows(max(page.start_index() - 1, 0), page.end_index())
    return _render(request, "table", board, page=page, rows=rows)


@require_safe
@_always_fresh
def wall(request: HttpRequest, slug: str) -> HttpResponse:
    board = board_of(public_game(slug))
    wanted = request.GET.get("q", "").strip()[:100]
    page = _page(request, board.search(wanted) if wanted else board.wall, 36)
    cards = join(map(board.card, page))
    return _render(request, "wall", board, page=page, cards=cards, wanted=wanted)


@require_safe
@_always_fresh
def card(request: HttpRequest, slug: str, uid: UUID) -> HttpResponse:
    board = board_of(public_game(slug))
    found = next((each for each in board.standings.dealt if each.id == uid), None)
    if not found:
        raise Http404
    holder = board.standings.holders[found.player]
    return _render(request, "card", board, uid=uid, card=board.card(found), holder=holder)


@require_safe
@_always_fresh
def fair(request: HttpRequest, slug: str) -> HttpResponse:
    board = board_of(public_game(slug))
    page = _page(request, board.game.log.reverse(), 100)
    settled = board.game.log.filter(event="settle").last()
    return _render(
        request,
        "fair",
        board,
        page=page,
        entries=described(board.game, page),
        secret=settled and settled.data["secret"],
    )


@require_safe
@_always_fresh
def kind_page(request: HttpRequest, slug: str, page: str) -> HttpResponse:
    board = board_of(public_game(slug))
    if page not in board.game.rules.pages:
        raise Http404
    return _render(request, "page", board, tab=page, content=board.page(page))


@require_GET
@never_cache
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    """Admit a viewer. With no `LiveStreams` in front, the 204 makes the page poll instead."""
    admitted = Pass(public_game(slug).pk, _screen(request), request.user.pk)
    return HttpResponse(status=204, headers={PASS_HEADER: str(admitted)})


@require_GET
@never_cache
def poll(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        board = board_of(public_game(slug))
    except Http404:
        if request.headers.get("HX-Request"):  # taken back to draft while the page was open
            return HttpResponseClientRedirect(reverse("home"))
        raise
    if request.GET.get("seen") == board.version:
        return HttpResponse(status=204)
    return HttpResponse(update(board, _screen(request), request.user.pk))


def _screen(request: HttpRequest) -> str:
    asked = request.GET.get("screen", "")
    return asked if asked in SCREENS else SCREENS[0]


def _render(request: HttpRequest, name: str, board: Board, **context: Any) -> HttpResponse:
    me = board.holder_of.get(request.user.pk)
    context = {"board": board, "game": board.game, "tab": name, "me": me, **context}
    return render(request, f"leaderboard/{name}.html", context)


def _page(request: HttpRequest, items: Any, size: int) -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get("page"))


def _winners(game: Game) -> list[str]:
    """From the log, which is quicker than playing a finished game through again."""
    entry = game.log.filter(event="settle").last() if game.status == Status.SETTLED else None
    payouts = entry.data["payouts"] if entry else []
    numbers = [player for prize, player, _amount in payouts if prize == payouts[0][0]]
    return list(map(str, game.players.filter(number__in=numbers[:10]).select_related("user")))
