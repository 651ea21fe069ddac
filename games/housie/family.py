"""Housie with no account and no game: a ticket to mark, a caller, and tickets to print."""

import secrets
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.markup import piece
from games.core.printing import unsold
from games.rules.deck import SECRET_BYTES, Face
from games.rules.housie import BALLS, Housie

from .hand import to_mark
from .models import KIND
from .play import looks

_COOKIE = "sweepstake_ticket"
_MOST_PAGES = 20


def fresh_tickets(count: int, *, strips: bool = False, secret: bytes = b"") -> list[Face]:
    secret = secret or secrets.token_bytes(SECRET_BYTES)
    return list(Housie.deal({"strips": strips}, secret, start=0, quantity=count, dealt=()).values())


def paper(faces: list[Face]) -> dict[str, Any]:
    cells = {ball: piece("housie/cell.html", **look) for ball, look in looks().items()}
    slips = unsold(faces, "housie/card.html", cells, owner=_("Housie"))
    return {"title": _("Housie tickets"), "kind": KIND, "slips": slips}


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "housie/family/home.html")


@login_not_required
@never_cache
def ticket(request: HttpRequest) -> HttpResponse:
    """The ticket follows from a cookie, and its marks stay in the browser."""
    seed = request.COOKIES.get(_COOKIE, "")
    if request.method == "POST" or not seed:
        seed = secrets.token_hex(16)
    context = {"tickets": [to_mark(*fresh_tickets(1, secret=seed.encode())[0])]}
    response: HttpResponse = render(request, "housie/family/ticket.html", context)
    if request.method == "POST":
        response = redirect(request.path)
    response.set_cookie(_COOKIE, seed if seed.isalnum() else "", max_age=30 * 86400, samesite="Lax")
    return response


@login_not_required
@require_safe
def caller(request: HttpRequest) -> HttpResponse:
    return render(request, "housie/family/caller.html", {"balls": range(1, BALLS + 1)})


@login_not_required
@require_safe
@never_cache
def print_tickets(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("pages", "")
    pages = min(max(int(typed[:4]), 1), _MOST_PAGES) if typed.isdecimal() else 1
    strips = "strips" in request.GET
    faces = fresh_tickets(pages if strips else 6 * pages, strips=strips)
    return render(request, "core/paper.html", paper(faces) | {"back": reverse("housie:family")})
