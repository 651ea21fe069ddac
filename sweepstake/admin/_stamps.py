"""Each copy of an admin page stamps its forms, so that the server knows them when they return.

The CSRF token will not do: a script may use one for all its requests, and signing in changes it.
"""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.utils.html import format_html

FIELD = "form_stamp"
CSRF_FIELD = "csrfmiddlewaretoken"
_CSRF_INPUT = f'<input type="hidden" name="{CSRF_FIELD}"'.encode()
_SALT = "sweepstake.admin.stamp"


class Stamp(NamedTuple):
    page: str
    user: int
    title: str


def read(request: HttpRequest) -> Stamp | None:
    """The stamp of the form that was posted. A script's request has none."""
    return _read(request.POST.get(FIELD, ""))


def retitled(signed: str, change: Callable[[str], str]) -> str:
    stamp = _read(signed)
    if not stamp or (title := change(stamp.title)) == stamp.title:
        return signed
    return signing.dumps(stamp._replace(title=title), salt=_SALT)


def _read(signed: str) -> Stamp | None:
    try:
        return Stamp(*signing.loads(signed, salt=_SALT))
    except signing.BadSignature:
        return None


def apply(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Put a new stamp before every `{% csrf_token %}`, so that no template can forget it."""
    if not isinstance(response, SimpleTemplateResponse):
        return response
    title = str((response.context_data or {}).get("title", ""))
    stamp = signing.dumps([secrets.token_hex(16), request.user.pk, title], salt=_SALT)
    field = format_html('<input type="hidden" name="{}" value="{}">', FIELD, stamp).encode()

    def add_field(rendered: HttpResponse) -> None:
        rendered.content = rendered.content.replace(_CSRF_INPUT, field + _CSRF_INPUT)

    response.add_post_render_callback(add_field)
    return response
