from django import template

from ..models import Game

register = template.Library()


@register.filter
def money(amount: int, game: Game) -> str:
    """Its size: the words around it say which way it goes."""
    return game.spell(abs(amount))
