"""Stopping a job that has run out of time, whatever it is doing."""

import faulthandler
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

GRACE = timedelta(seconds=5)
_STDERR = 2


class Overran(BaseException):
    """Not an `Exception`, so that a job's own error handling lets it through."""


@contextmanager
def enforced(deadline: timedelta) -> Iterator[None]:
    """Raises `Overran` in the block. If that does not end it, the whole process exits."""
    # This timer needs no interpreter lock, and logs the line at which the job was stuck.
    faulthandler.dump_traceback_later((deadline + GRACE).total_seconds(), exit=True, file=_STDERR)
    try:
        with _alarm(deadline.total_seconds()):
            yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield  # no signal can reach here
        return

    def ring(*_: object) -> None:
        raise Overran(f"it was stopped at its deadline of {seconds:g} s")

    before = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
