"""A game's books as CSV."""

import csv
from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from sweepstake.text import spreadsheet_text

from ..books import Books, Line
from ..models import Game

_HEADINGS = (
    *("Player", "Name", "Email", "Bought", "Paid", "Void", "Currency"),
    *("Cost", "Won", "Handed over", "Still to collect", "Still to pay out", "In the pot", "Row"),
)


def export(request: HttpRequest, game: Game) -> HttpResponse:
    disposition = content_disposition_header(True, f"{game.slug}-players.csv")
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = disposition or ""
    response.write("\ufeff")  # without it, Excel misreads accents
    table = csv.DictWriter(response, _HEADINGS)
    table.writeheader()
    table.writerows(_rows(Books(game)))
    return response


def _rows(books: Books) -> Iterator[dict[str, object]]:
    game = books.game

    def row(what: str, name: str, email: str, line: Line, in_pot: int = 0) -> dict[str, object]:
        sums = (line.cost, line.won, line.handed_over, line.to_collect, line.to_pay_out, in_pot)
        return {
            "Name": spreadsheet_text(name),
            "Email": spreadsheet_text(email),
            "Currency": game.currency,
            **dict(zip(_HEADINGS[7:], [*map(game.plain, sums), what], strict=True)),
        }

    for each in books.accounts:
        purchase, player = each.purchase, each.purchase.player
        email = player.user.email if player.user else ""
        yield row("player", player.name, email, each, each.stake) | {
            "Player": player.number,
            "Bought": purchase.quantity,
            "Paid": "yes" if each.has_paid else "no",
            "Void": "yes" if purchase.voided else "no",
        }
    for order, line in books.orders:
        if not order.lapsed:
            waiting = row("waiting order", order.user.name, order.user.email, line)
            yield waiting | {"Bought": order.quantity, "Paid": "no", "Void": "no"}
    if books.charity.won or books.charity.handed_over:
        name = f"Charity: {books.charity_name}" if books.charity_name else "Charity"
        yield row("charity", name, "", books.charity)
