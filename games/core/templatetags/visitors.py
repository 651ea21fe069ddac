from typing import Any

from django import template

from .. import visitors
from ..models import Player

register = template.Library()


@register.simple_tag(takes_context=True)
def purchases_to_attach(context: Any) -> list[Player]:
    request = context.get("request")
    return visitors.to_attach(request) if hasattr(request, "user") else []
