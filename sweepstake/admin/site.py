from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class OrganiserSite(admin.AdminSite):
    site_header = site_title = "Sweepstake"
    index_title = _("Organiser’s desk")
    enable_nav_sidebar = False
    empty_value_display = ""

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.disable_action("delete_selected")

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Organisers sign in where everyone else does."""
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not self.has_permission(request):
            raise PermissionDenied(_("Only organisers can open that page."))
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("accounts:password")

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        context: dict[str, Any] = {}
        for model_admin in self._registry.values():
            if summarise := getattr(model_admin, "desk_context", None):
                context |= summarise(request)
        return super().index(request, context)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")
