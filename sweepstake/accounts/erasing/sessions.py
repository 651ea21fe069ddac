"""Changing what waits in other people's sessions, which are stored signed and compressed."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session


def rewrite_sessions(change: Callable[[dict[str, Any]], None]) -> None:
    """`change` edits each session in place. One that it empties is deleted."""
    store = SessionStore()
    for key, stored in Session.objects.values_list("pk", "session_data"):
        data = deepcopy(before := store.decode(stored))
        change(data)
        if data == before:
            continue
        # If its browser has just signed out, say, that must not be undone.
        unchanged = Session.objects.filter(pk=key, session_data=stored)
        if data:
            unchanged.update(session_data=store.encode(data))
        else:
            unchanged.delete()
