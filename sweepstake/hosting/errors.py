"""Django's error pages, each saying what really went wrong."""

import sys

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core import exceptions
from django.http import HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.views import defaults

from sweepstake.middleware import HtmxRequest

from . import full_disk, problems

_CAUSES = {
    exceptions.RequestDataTooBig: problems.LARGE_FORM,
    exceptions.TooManyFieldsSent: problems.MANY_FIELDS,
    exceptions.TooManyFilesSent: problems.MANY_FILES,
    MultiPartParserError: problems.UNREADABLE,
    SessionInterrupted: problems.SIGNED_OUT_MEANWHILE,
}


def bad_request(request: HtmxRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, exceptions.DisallowedHost):
        return defaults.bad_request(request, exception)
    if full_disk.caused(exception):  # Django reports any unsaved session as a deleted one
        return full_disk.response(request)
    otherwise = problems.BAD_ADDRESS if request.method == "GET" else problems.UNREADABLE
    problem = _CAUSES.get(type(exception), otherwise)
    return HttpResponse(problem.page(), status=problem.status)


def server_error(request: HtmxRequest) -> HttpResponse:
    if full_disk.caused(sys.exception()):
        return full_disk.response(request)
    return defaults.server_error(request)
