from django import template

from .. import health

register = template.Library()


@register.inclusion_tag("worker/warnings.html")
def worker_warnings() -> dict[str, object]:
    return {"health": health.check()}
