from django import template

from ..overview import End

register = template.Library()


@register.filter
def team_classes(end: End) -> str:
    if end.lost:
        return "team lost"
    return "team" if end.code else "team unknown"
