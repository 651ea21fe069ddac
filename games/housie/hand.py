"""A player's own tickets, which they mark themselves."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.core.standings import Holder, Standings
from games.rules.tickets import column_of

from .models import AutomaticMarking, Daub


def render(request: HttpRequest, standings: Standings, holder: Holder) -> str:
    if holder.voided:
        return ""
    game, called = standings.game, standings.state.written_marks()
    own = {"player__game": game, "player__number": holder.number}
    automatic = AutomaticMarking.objects.filter(**own).exists()
    daubs = Daub.objects.filter(**{f"card__purchase__{name}": value for name, value in own.items()})
    marked = {(uid, str(ball)) for uid, ball in daubs.values_list("card__uid", "ball")}
    tickets = [
        to_mark(
            card.id,
            card.symbols,
            [n for n in card.symbols if n in called and (automatic or (card.id, n) in marked)],
        )
        for card in standings.hands[holder.number]
    ]
    context = {"game": game, "tickets": tickets, "automatic": automatic, "owner": holder.name}
    return render_to_string("housie/hand.html", context, request)


def to_mark(uid: UUID, symbols: Sequence[str], marked: Collection[str] = ()) -> dict[str, Any]:
    return {"id": str(uid), "cells": [(n, column_of(int(n)) + 1, n in marked) for n in symbols]}
