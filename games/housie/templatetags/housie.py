"""The wording and classes that Housie's pages choose between."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from django import template
from django.utils.translation import gettext as _

from games.core.history import OutsideNumber
from games.core.models import Status
from games.core.standings import Standings
from games.rules.money import SECOND_PRIZE

from ..play import PrizeRow

register = template.Library()


@register.filter
def colour_class(ball: int | None) -> str:
    """Balls are coloured by their tens."""
    return f"tens-{ball // 10}" if ball else "tens-none"


@register.filter
def state_of_play(standings: Standings) -> str:
    """For the scripts and styles that show and hide the host's controls."""
    if standings.game.status != Status.OPEN:
        return "ended"
    return "decided" if standings.decided else "open"


@register.simple_tag
def progress_of_calls(calls: Sequence[int], outside: OutsideNumber) -> str:
    if calls:
        return _("Call %(number)d of 90") % {"number": len(calls)}
    if outside.numbers:
        return _("The outside number is %(number)s") % {"number": outside}
    if outside.frozen:
        return _("Waiting for the outside number")
    return _("Waiting for the first ball")


@register.simple_tag
def progress_of_prize(row: PrizeRow, standings: Standings) -> str:
    if row.award:
        words = {"names": row.shares or row.winners, "call": row.award.at}
        return _("✓ %(names)s, on call %(call)d") % words
    if row.one_away:
        return _("One away: %(names)s") % {"names": row.one_away}
    if not standings.decided:
        return _("Still to play for")
    game = standings.game
    if game.terms.get("by_claim") and game.status == Status.OPEN and row.prize.key != SECOND_PRIZE:
        return _("Added to the full house, unless it is claimed now")
    return _("Not won: added to the full house")


@register.simple_tag
def progress_of_ticket(
    call: int | None, ball: int | None, missing: int, needs: Sequence[int]
) -> str:
    """Towards one prize, for which it is `missing` so many of the numbers that it `needs`."""
    if call:
        return _("✓ Completed by %(ball)d, on call %(call)d") % {"ball": ball, "call": call}
    if missing < len(needs):
        return _("Needs any %(missing)d more") % {"missing": missing}
    return _("Needs %(numbers)s") % {"numbers": ", ".join(map(str, needs))}


@register.filter
def next_step(outside: OutsideNumber) -> str:
    if outside.numbers:
        return _("Correct the outside number")
    return _("Type in the outside number") if outside.frozen else _("Freeze the tickets")


@register.filter
def said_once(messages: Iterable[object]) -> str:
    """In one line, without the repeats that a double tap leaves."""
    return " ".join(text for text, _repeats in groupby(map(str, messages)))
