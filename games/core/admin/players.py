"""One page of who bought, who has paid and who is to be paid, and what leads from it."""

import csv
import re
from collections.abc import Callable

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sweepstake.accounts.views import signed_in
from sweepstake.admin.pages import accepted, admin_page, admin_url, form_page, posted, report
from sweepstake.refusal import Refusal
from sweepstake.text import spreadsheet_text

from .. import actions, books, money
from ..forms import PayNoteForm, VoidForm
from ..models import Game


def players(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method == "POST":
        report(request, lambda: _act(request, game))
        return redirect(request.get_full_path())
    accounts = books.accounts(game)
    wanted = request.GET.get("q", "").strip().casefold()
    shown = [each for each in accounts if wanted in each.purchase.player.name.casefold()]
    shown.sort(key=lambda each: not (each.won or each.purchase.handed_over))  # winners first
    return admin_page(
        request,
        "core/admin/players.html",
        _("Players and money: %s") % game,
        game=game,
        page=Paginator(shown, 200).get_page(request.GET.get("page")),
        behind=game.is_behind,
        wanted=wanted,
        orders=game.orders.select_related("user"),
        pot=sum(each.cost for each in accounts if each.in_play),
        collected=sum(each.collected for each in accounts),
        owed=sum(each.to_collect for each in accounts),
        to_pay_out=sum(each.to_pay_out for each in accounts),
        charity=books.charity_balance(game),
    )


@transaction.atomic
def _act(request: HttpRequest, game: Game) -> str:
    """Each button's name is a verb, and its value the numbers that the verb needs."""
    by = signed_in(request)
    if "bulk" in request.POST:
        ticked, orders = _numbers(request, "player"), _numbers(request, "order")
        if not (ticked or orders):
            raise Refusal(_("Tick at least one person first."))
        for order in orders:
            actions.fill_order(game=game, order=order, by=by)
        count = len(orders) + actions.set_paid(game=game, players=ticked, paid=True, by=by)
        return ngettext("Marked %d as paid.", "Marked %d as paid.", count) % count
    buttons: dict[str, tuple[Callable[[list[int]], object], str]] = {
        "paid": (
            lambda n: actions.set_paid(game=game, players=n, paid=True, by=by),
            _("Marked as paid."),
        ),
        "unpaid": (
            lambda n: actions.set_paid(game=game, players=n, paid=False, by=by),
            _("Marked as not paid."),
        ),
        "fill": (lambda n: actions.fill_order(game=game, order=n[0], by=by), _("Paid and dealt.")),
        "drop": (
            lambda n: actions.cancel_order(game=game, order=n[0], by=by),
            _("The order is cancelled."),
        ),
        "square": (
            lambda n: actions.square_up(game=game, player=n[0], amount=n[-1], by=by),
            _("Ticked off."),
        ),
        "unsquare": (
            lambda n: actions.undo_square_up(game=game, player=n[0], by=by),
            _("No longer ticked off."),
        ),
    }
    for name, (verb, done) in buttons.items():
        if numbers := _numbers(request, name):
            verb(numbers)
            return done
    raise Refusal(_("Nothing was chosen."))


def _numbers(request: HttpRequest, name: str) -> list[int]:
    words = " ".join(request.POST.getlist(name)).split()
    return [int(word) for word in words if re.fullmatch(r"-?[0-9]{1,15}", word)]


def export(request: HttpRequest, game: Game) -> HttpResponse:
    disposition = content_disposition_header(True, f"{game.slug}-players.csv")
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = disposition or ""
    response.write("\ufeff")  # without it, Excel misreads accents
    rows = csv.writer(response)
    amounts = ["Cost", "Won", "Handed over", "Still to collect", "Still to pay out"]
    rows.writerow(["Player", "Name", "Email", "Bought", "Paid", "Void", "Currency", *amounts])
    for each in books.accounts(game):
        purchase, player = each.purchase, each.purchase.player
        sums = (each.cost, each.won, purchase.handed_over, each.to_collect, each.to_pay_out)
        rows.writerow(
            [
                player.number,
                spreadsheet_text(player.name),
                spreadsheet_text(player.user.email if player.user else ""),
                purchase.quantity,
                *("yes" if flag else "no" for flag in (each.has_paid, purchase.voided)),
                game.currency,
                *(money.plain(amount, game.currency) for amount in sums),
            ]
        )
    return response


def pay_note(request: HttpRequest, game: Game) -> HttpResponse:
    def save(pay_note: str) -> str:
        actions.set_pay_note(game=game, pay_note=pay_note, by=signed_in(request))
        return _("The note is saved.")

    return form_page(
        request,
        title=_("How to pay for “%s”") % game,
        form=PayNoteForm(posted(request), initial={"pay_note": game.pay_note}),
        act=save,
        button=_("Save"),
        back=admin_url(game, "players"),
    )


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
