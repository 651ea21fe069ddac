"""Answers for requests that never reach Django."""

from functools import cache

from django.conf import settings
from django.urls import set_script_prefix

from ..problems import Problem


class TurnedAway(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


@cache
def reply(problem: Problem) -> tuple[list[tuple[bytes, bytes]], bytes]:
    """Its headers and its page."""
    set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")
    page = problem.page().encode()
    headers = [
        (b"content-type", b"text/html; charset=utf-8"),
        (b"content-length", b"%d" % len(page)),
        (b"cache-control", b"no-store"),
        (b"connection", b"close"),
    ]
    return headers, page
