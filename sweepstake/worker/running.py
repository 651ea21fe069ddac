"""The worker's loops.

The prompt lane runs in the worker's own process. Any other lane gets a process when it has a task
due, and gives it up when it has none: it shares no interpreter lock, and costs no memory when idle.
"""

import contextlib
import logging
import signal
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from django.db import connection

from . import _locks, _processes, _pulse, _tasks, jobs

# In seconds.
_LOOK_AT_PROMPT_LANE_EVERY = 0.2
_LOOK_AT_OTHER_LANES_EVERY = 1
_HEAD_START = 0.3  # for the change that made the work, on its way to the viewers
_REST_AFTER_ERROR = 2
_REST_AFTER_CRASH = 5


def work(*, until_stdin_closes: bool = False, prompt_only: bool = False) -> None:
    """Do the jobs as they fall due, until this process is stopped."""
    _processes.give_way()  # pages and results come first
    others = _OtherLanes()
    if until_stdin_closes:
        _processes.exit_when_stdin_closes(first=others.stop)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            if not prompt_only:
                threading.Thread(target=others.keep, daemon=True).start()
            steps = [*_queueing(jobs.registered(jobs.PROMPT)), _do_prompt_tasks]
            _repeat(steps, _LOOK_AT_PROMPT_LANE_EVERY, _pulse.PROMPT_LANE)
    finally:
        others.stop()


def clear_lane(lane: str, *, until_stdin_closes: bool = False) -> None:
    """Do what is due in one lane, and return."""
    _processes.give_way()  # the prompt lane comes first
    if until_stdin_closes:
        _processes.exit_when_stdin_closes()
    with contextlib.suppress(KeyboardInterrupt):
        while _tasks.do_next(lane):
            pass


def _do_prompt_tasks() -> None:
    if _tasks.due(jobs.registered(jobs.PROMPT)).exists():
        time.sleep(_HEAD_START)
        while _tasks.do_next(jobs.PROMPT):
            _pulse.beat(_pulse.PROMPT_LANE)


class _OtherLanes:
    def __init__(self) -> None:
        self._jobs = {
            name: job for name, job in jobs.registered().items() if job.lane != jobs.PROMPT
        }
        self._busy: dict[str, _processes.Process] = {}
        self._resting_until: dict[str, float] = {}

    def keep(self) -> NoReturn:
        steps = [*_queueing(self._jobs), self._note_endings, self._start_those_with_work]
        _repeat(steps, _LOOK_AT_OTHER_LANES_EVERY, _pulse.OTHER_LANES)

    def stop(self) -> None:
        for process in list(self._busy.values()):
            process.kill()

    def _note_endings(self) -> None:
        for lane, process in list(self._busy.items()):
            if process.poll() is None:
                continue
            self._busy.pop(lane).communicate()  # closes its pipe
            if process.returncode:
                how = _processes.how_it_ended(process.returncode)
                logging.error("The worker's %s lane stopped (%s), and will go on", lane, how)
                self._resting_until[lane] = time.monotonic() + _REST_AFTER_CRASH

    def _start_those_with_work(self) -> None:
        names = _tasks.due(self._jobs).values_list("job", flat=True).distinct()
        for lane in {self._jobs[name].lane for name in names} - self._busy.keys():
            if time.monotonic() >= self._resting_until.get(lane, 0) and _is_free(lane):
                self._busy[lane] = _processes.start("--lane", lane)


def _is_free(lane: str) -> bool:
    with _locks.try_lock(lane) as free:
        return free


def _queueing(among: dict[str, jobs.Job]) -> list[Callable[[], None]]:
    return [partial(_tasks.queue_what_is_needed, job) for job in among.values()]


def _repeat(steps: list[Callable[[], None]], pause: float, pulse: str) -> NoReturn:
    while True:
        went_well = [_try(step) for step in steps]  # one that fails must not skip the rest
        if all(went_well):
            _pulse.beat(pulse)
        time.sleep(pause if all(went_well) else _REST_AFTER_ERROR)


def _try(step: Callable[[], None]) -> bool:
    try:
        step()
    except Exception:
        logging.exception("The worker could not get on with its jobs; trying again")
        connection.close()
        return False
    return True
