"""With SWEEPSTAKE_PRIVATE, even watching needs a sign-in."""

from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse, HttpResponseForbidden
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from games.core import visitors
from games.core.models import Game
from sweepstake.middleware import HtmxRequest

# Any other page is closed unless its view is marked with Django's `login_not_required`.
_OPEN_APPS = ("accounts", "admin")


class SignInToWatch(MiddlewareMixin):
    def process_view(
        self, request: HtmxRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        match = request.resolver_match
        if not settings.PRIVATE or not match or request.user.is_authenticated:
            return None
        if match.namespace in _OPEN_APPS or not getattr(view, "login_required", True):
            return None
        game = (
            match.namespace != "tournaments"
            and Game.objects.filter(slug=kwargs.get("slug")).first()
        )
        if game and visitors.player(request, game):  # a private link opens its own game
            return None
        if match.url_name == "stream":
            return HttpResponseForbidden()
        if request.htmx:  # the sign-in page must not land inside a panel
            return HttpResponseClientRefresh()
        return redirect_to_login(request.get_full_path())
