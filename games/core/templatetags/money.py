from django import template

from ..models import Game

register = template.Library()


@register.filter
def money(amount: int, game: Game) -> str:
    return game.spell(amount)
