from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django_htmx.middleware import HtmxDetails

_Handler = Callable[[HttpRequest], HttpResponse]
_zones = cache(available_timezones)


def viewers_time_zone(get_response: _Handler) -> _Handler:
    """Read and show times in the zone that the browser reports (static/js/site.js)."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("sweepstake_zone")
        with timezone.override(zone if zone in _zones() else None):
            return get_response(request)

    return middleware


def refuse_null_characters(get_response: _Handler) -> _Handler:
    """No address of ours holds one, and PostgreSQL cannot look one up."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "%00" in request.get_full_path():
            raise BadRequest("Null character in the address")
        return get_response(request)

    return middleware


class HtmxRequest(HttpRequest):
    """For annotations: a request that has been through django-htmx's middleware."""

    htmx: HtmxDetails
