"""What signing in, or trying to, leaves behind."""

from typing import Any
from urllib.parse import unquote_plus

from axes.models import AccessAttempt
from django.contrib import auth
from django.db.models import Model

from ..models import User
from .mentions import Mentions
from .sessions import rewrite_sessions

# An email kept for a second tap, and a new name that was typed after a sign-in had ended.
_FIRST_TAP, _UNSAVED_NAME = "first_tap_account", "unsaved_name"


def forget(person: Model, mentions: Mentions) -> None:
    def from_session(data: dict[str, Any]) -> None:
        if isinstance(person, User) and data.get(auth.SESSION_KEY) == str(person.pk):
            data.clear()
        for key in data.keys() & {_FIRST_TAP, _UNSAVED_NAME}:
            kept = data[key] if isinstance(data[key], list) else [data[key]]
            if any(mentions.remove(text) != text for text in kept):
                del data[key]

    rewrite_sessions(from_session)
    for attempt in AccessAttempt.objects.all():
        tried = attempt.username or ""
        if mentions.remove(tried) != tried:
            attempt.delete()
        elif mentions.are_in(unquote_plus(f"{attempt.get_data} {attempt.post_data}")):
            # The count of failures stays, because it guards someone else's account.
            AccessAttempt.objects.filter(pk=attempt.pk).update(get_data="", post_data="")
