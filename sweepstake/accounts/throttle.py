from typing import Any

from django.http import HttpRequest

from .models import UserManager


def account_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Count every spelling of an email against the same account."""
    credentials = credentials or {}
    typed = credentials.get("username") or credentials.get("email") or request.POST.get("username")
    return UserManager.normalize_email(typed)
