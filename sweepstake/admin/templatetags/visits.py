import secrets

from django import template

register = template.Library()


@register.simple_tag
def new_visit() -> str:
    """A name for one visit to an "add" page: see `sweepstake.admin.models.Creation`."""
    return secrets.token_hex(8)
