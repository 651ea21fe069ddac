"""What each installed kind of game adds to pages that belong to none."""

from contextlib import suppress

from django import template
from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from .. import kinds
from ..models import Game

register = template.Library()


@register.simple_tag
def stylesheets_of_kinds() -> list[str]:
    return sorted({path for kind in kinds.registry.values() for path in kind.stylesheets})


@register.simple_tag
def parts_of_kinds(name: str) -> list[object]:
    """The template `<kind>/<name>` of every kind that has one."""
    found: list[object] = []
    for key in kinds.registry:
        with suppress(TemplateDoesNotExist):
            found.append(get_template(f"{key}/{name}"))
    return found


@register.filter
def when_orders_lapse(game: Game) -> kinds.Text:
    return kinds.of(game).when_orders_lapse(game)
