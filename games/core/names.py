"""Telling apart players whose names look alike."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from sweepstake.accounts.names import skeleton

from .models import Game

_shape = lru_cache(maxsize=50_000)(skeleton)  # asked again for every player after every sale


def told_apart(names: Mapping[int, str]) -> dict[int, str]:
    """By player number. A name that could pass for another gains its player's number."""
    shown, numbered = dict(names), set[int]()
    # More than once, as someone may have called themselves "Ann Lee (#2)".
    while True:
        counts = Counter(map(_shape, shown.values()))
        alike = {number for number, name in shown.items() if counts[_shape(name)] > 1} - numbered
        if not alike:
            return shown
        shown |= {number: f"{names[number]} (#{number})" for number in alike}
        numbered |= alike


def names_in(game: Game) -> dict[int, str]:
    rows = game.players.values_list("number", "user__name", "guest_name")
    return told_apart({number: name or guest for number, name, guest in rows})
