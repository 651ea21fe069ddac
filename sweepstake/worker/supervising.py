"""Keeping a worker alive for as long as the site is served."""

import contextlib
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator

from . import _processes, _pulse

# In seconds. The pause before a new worker doubles while they keep dying young.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 1, 5
_YOUNG = 30


@contextlib.contextmanager
def supervised_worker() -> Iterator[None]:
    """A process of its own, so that no job ever holds the server's interpreter lock."""
    pulses = (_pulse.SITE_STARTED, *_pulse.LOOPS)
    for name in pulses:
        _pulse.beat(name)  # the worker's silence counts from now
    supervisor = _Supervisor()
    supervisor.start()
    try:
        yield
    finally:
        supervisor.stop()
        for name in pulses:
            _pulse.forget(name)


class _Supervisor(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self._worker: _processes.Process | None = None
        self._stopping = threading.Event()

    def run(self) -> None:
        pause = _SHORTEST_PAUSE
        while True:
            born = time.monotonic()
            how = self._run_one_worker()
            if time.monotonic() - born > _YOUNG:
                pause = _SHORTEST_PAUSE
            if self._stopping.wait(pause):
                return
            logging.error("The worker stopped (%s). Starting it again.", how)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def stop(self) -> None:
        self._stopping.set()
        if worker := self._worker:
            _kill_with_lanes(worker)
        self.join()

    def _run_one_worker(self) -> str:
        """Returns how it ended."""
        try:
            # Its own session keeps Ctrl-C from reaching it, and groups it with its lanes.
            self._worker = worker = _processes.start(own_session=True)
        except OSError as error:
            return f"it could not start: {error.strerror}"
        with worker:
            if not self._stopping.is_set():  # `stop` may have come too soon to see this worker
                worker.wait()
            self._worker = None
            _kill_with_lanes(worker)
        return _processes.how_it_ended(worker.returncode)


def _kill_with_lanes(worker: _processes.Process) -> None:
    if sys.platform == "win32":
        worker.kill()  # its lanes end when their stdin closes
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(worker.pid, signal.SIGKILL)
