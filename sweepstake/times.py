"""Times for templates. The browser rewrites each in the viewer's zone (static/js/site.js)."""

from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

_STYLES = {"day": "j F", "kickoff": "D j M, H:i T", "full": "j M Y, H:i T"}


def spell(when: datetime, style: str = "kickoff") -> str:
    return date_format(timezone.localtime(when), _STYLES[style])


@register.filter
def local(when: datetime, style: str = "kickoff") -> SafeString:
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>',
        when.isoformat(timespec="seconds"),
        style,
        spell(when, style),
    )
