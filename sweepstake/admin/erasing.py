"""Taking an erased name out of stored replies, waiting messages and unsent forms."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.contrib import messages
from django.contrib.messages.storage.session import SessionStorage
from django.http import HttpRequest

from sweepstake.accounts.erasing import Mentions, rewrite_sessions

from . import _stale, _stamps, _unsent
from .models import Outcome


def forget(mentions: Mentions, **kwargs: Any) -> None:
    for outcome in Outcome.objects.all():
        told = [[level, mentions.remove(text)] for level, text in outcome.messages]
        location = _from_address(outcome.location, mentions)
        if (told, location) != (outcome.messages, outcome.location):
            Outcome.objects.filter(pk=outcome.pk).update(messages=told, location=location)
    rewrite_sessions(lambda session: _from_session(session, mentions))


def forget_in_request(request: HttpRequest, mentions: Mentions) -> None:
    """The request that erases has read its session already, and would save the name back."""
    _from_session(request.session, mentions)
    request.session.modified = True
    waiting: Any = messages.get_messages(request)
    for each in waiting:
        each.message = mentions.remove(str(each.message))
    waiting.used = False


def _from_session(session: Any, mentions: Mentions) -> None:
    request = HttpRequest()
    request.session = session
    storage: Any = SessionStorage(request)
    if waiting := list(storage):
        for each in waiting:
            each.message = mentions.remove(each.message)
        session[storage.session_key] = storage.serialize_messages(waiting)
    for form in session.get(_unsent.SESSION_KEY, []):
        form["title"] = mentions.remove(form["title"])
        form["action"] = _from_address(form["action"], mentions)
        form["fields"] = [
            [name, _from_field(name, text, mentions)] for name, text in form["fields"]
        ]


def _from_field(name: str, value: str, mentions: Mentions) -> str:
    if name == _stamps.FIELD:
        return _stamps.retitled(value, mentions.remove)
    if name == _stale.FIELD:
        return _stale.reworded(value, mentions.remove)
    return mentions.remove(value)


def _from_address(address: str, mentions: Mentions) -> str:
    """Its query may be a search for them."""
    parts = urlsplit(address)
    query = parse_qsl(parts.query, keep_blank_values=True)
    kept = [(name, value) for name, value in query if mentions.remove(value) == value]
    return address if kept == query else parts._replace(query=urlencode(kept)).geturl()
