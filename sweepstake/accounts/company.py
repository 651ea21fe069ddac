"""Company sign-in: a reverse proxy says who each visitor is."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import login, logout
from django.core.exceptions import MiddlewareNotUsed, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from sweepstake.proxy import meta_key

from . import actions
from .views import BACKEND

_Handler = Callable[[HttpRequest], HttpResponse]
_SESSION_KEY = "company_id"


def company_sign_in(get_response: _Handler) -> _Handler:
    """`sweepstake.proxy` has already removed these headers unless the proxy sent them."""
    if not settings.SIGN_IN_HEADERS["user"]:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        said = {what: _header(request, name) for what, name in settings.SIGN_IN_HEADERS.items()}
        company_id = said.pop("user").casefold()
        if len(company_id) > 200:
            raise PermissionDenied(_("The company sign-in gave a name that is too long."))
        if request.session.get(_SESSION_KEY, company_id) != company_id:
            logout(request)
        if company_id and getattr(request.user, "company_id", None) != company_id:
            user = actions.arrive(company_id=company_id, **said)
            if not user.is_active:
                logout(request)
                raise PermissionDenied(_("Your account is switched off. Ask your organiser."))
            login(request, user, BACKEND)
            request.session[_SESSION_KEY] = company_id
        return get_response(request)

    return middleware


def _header(request: HttpRequest, name: str) -> str:
    # WSGI gives a header's bytes as Latin-1, and proxies send UTF-8.
    raw = str(request.META.get(meta_key(name), "")).encode("latin-1", "replace")
    return " ".join(raw.decode(errors="backslashreplace").split())
