"""A form that is sent twice does its work once, and both replies say the same."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext as _

from sweepstake.accounts.models import Office

from . import _stamps
from .models import Outcome

_KEPT_FOR = timedelta(days=1)
_DOUBLE_TAP = timedelta(minutes=1)


def run(
    request: HttpRequest, stamp: _stamps.Stamp, view: Callable[[], HttpResponse]
) -> HttpResponse:
    """Organisers' forms take turns, so a view reads nothing that another is about to change.

    The reply's template is rendered later, when the lock has been given up.
    """
    digest = _digest(request)
    with transaction.atomic():
        Office.lock()
        if outcome := Outcome.objects.filter(page=stamp.page, digest=digest).first():
            return _repeat(request, outcome)
        earlier = len(_waiting(request))
        response = view()
        if isinstance(response, HttpResponseRedirect):
            told = _waiting(request)[earlier:]
            # What was refused did no work, and may be tried again.
            if all(level < messages.ERROR for level, _text in told):
                _clear_out(stamp.user)
                Outcome(
                    page=stamp.page,
                    by_id=stamp.user,
                    digest=digest,
                    messages=told,
                    location=response.url,
                ).save()
        return response


def _clear_out(user: int) -> None:
    Outcome.objects.filter(at__lt=timezone.now() - _KEPT_FOR).delete()
    # These words will not be repeated, and may name someone who is being erased.
    unrepeatable = Q(by=user) | Q(at__lt=timezone.now() - _DOUBLE_TAP)
    Outcome.objects.filter(unrepeatable).exclude(messages=[]).update(messages=[])


def _repeat(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    overtaken = Outcome.objects.filter(by=outcome.by_id, at__gt=outcome.at).exists()
    if overtaken or timezone.now() - outcome.at > _DOUBLE_TAP:  # its words may no longer be true
        messages.info(request, _("You had already sent that form, so nothing was done this time."))
    else:
        waiting = _waiting(request)
        for level, text in outcome.messages:
            if (level, text) not in waiting:
                messages.add_message(request, level, text)
    return HttpResponseRedirect(outcome.location)


def _waiting(request: HttpRequest) -> list[tuple[int, str]]:
    """The messages that the next page will show."""
    storage: Any = messages.get_messages(request)
    waiting = [(each.level, str(each.message)) for each in storage]
    storage.used = False
    return waiting


def _digest(request: HttpRequest) -> str:
    envelope = (_stamps.FIELD, _stamps.CSRF_FIELD)
    fields = sorted(pair for pair in request.POST.lists() if pair[0] not in envelope)
    digest = hashlib.sha256(ascii((request.path, fields)).encode())
    for name in sorted(request.FILES):
        for file in request.FILES.getlist(name):
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()
