"""Who bought, who has paid, and voiding."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from sweepstake.accounts.views import signed_in
from sweepstake.admin.pages import accepted, admin_page, admin_url, form_page, posted, report

from .. import actions, books
from ..forms import VoidForm
from ..models import Game, Status
from ..standings import Standings


def players(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method == "POST":
        report(request, lambda: _mark_paid(request, game))
        return redirect(request.path)
    accounts = books.accounts(Standings(game), with_prizes=game.status == Status.SETTLED)
    return admin_page(
        request, "core/admin/players.html", _("Players: %s") % game, game=game, accounts=accounts
    )


def _mark_paid(request: HttpRequest, game: Game) -> str:
    paid = "paid" in request.POST
    typed = request.POST.getlist("paid" if paid else "unpaid")
    numbers = [int(each) for each in typed if each.isdecimal() and len(each) < 10]
    actions.set_paid(game=game, players=numbers, paid=paid, by=signed_in(request))
    return _("Marked as paid.") if paid else _("Marked as not paid.")


def void(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    player = get_object_or_404(game.players, number=number)
    return form_page(
        request,
        title=_("Void the purchase of %s?") % player,
        intro=_("Their cards are withdrawn, in public. They cannot buy again. You can undo this."),
        form=VoidForm(posted(request)),
        act=lambda reason: _set_voided(request, game, number, True, reason),
        button=_("Void it"),
        back=admin_url(game, "players"),
        danger=True,
    )


def restore(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    player = get_object_or_404(game.players, number=number)
    return form_page(
        request,
        title=_("Restore the purchase of %s?") % player,
        intro=_("The same cards come back into play."),
        act=lambda: _set_voided(request, game, number, False, ""),
        button=_("Restore it"),
        back=admin_url(game, "players"),
    )


def _set_voided(request: HttpRequest, game: Game, number: int, voided: bool, reason: str) -> str:
    by, accept = signed_in(request), accepted(request)
    actions.set_voided(game=game, player=number, voided=voided, reason=reason, by=by, accept=accept)
    return _("The purchase is void.") if voided else _("The purchase is restored.")
