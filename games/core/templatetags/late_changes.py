from datetime import datetime

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from sweepstake.times import local

from ..models import Status
from ..standings import Standings

register = template.Library()


@register.filter
def late_change_lines(standings: Standings) -> list[str]:
    """Each void and restore since play began, and whether it changed a winner."""
    lines: list[str] = []
    for change in standings.late_changes:
        if change in standings.deciding_changes:
            verdict = format_html("<strong>{}</strong>", _("This changed a winner."))
        elif standings.game.status != Status.OPEN:
            verdict = format_html("{}", _("This did not change a winner."))
        else:
            verdict = format_html("{}", _("So far, this has not changed a winner."))
        text = (
            _("{name}, player {number}, was voided on {when}. {verdict}")
            if change.voided
            else _("{name}, player {number}, was restored on {when}. {verdict}")
        )
        name, when = standings.holders[change.player].name, datetime.fromisoformat(change.at)
        lines.append(
            format_html(text, name=name, number=change.player, when=local(when), verdict=verdict)
        )
    return lines
