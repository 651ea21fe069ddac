import os
import time
from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from sweepstake.worker import _pulse
from sweepstake.worker.models import Task

from ..helpers import text
from ..servers import Server
from .conftest import wait_until

STOPPED = "background work has stopped or is stuck"
FAILING = "Working out the chances of winning keeps going wrong"
LATE = "Clearing away old sign-ins is taking longer than it should"


def warnings(desk):
    page = text(desk.get("/admin/"))
    return [each for each in (STOPPED, FAILING, LATE) if each in page]


def last_heard_an_hour_ago(*names):
    for name in names:
        _pulse.beat(name)
        os.utime(settings.DATA_DIR / "worker" / f"{name}.pulse", (time.time() - 3600,) * 2)


@pytest.mark.parametrize("loop", _pulse.LOOPS)
def test_the_desk_shows_a_silent_worker(desk, loop):
    for each in _pulse.LOOPS:
        _pulse.beat(each)
    assert warnings(desk) == []
    last_heard_an_hour_ago(loop)
    assert warnings(desk) == [STOPPED]


@pytest.mark.parametrize(("tries", "shown"), [(2, []), (3, [FAILING])])
def test_the_desk_shows_a_job_that_fails_more_than_once(desk, tries, shown):
    Task.objects.create(job="chances", tries=tries)
    assert warnings(desk) == shown


def test_a_start_raises_no_alarm_before_the_worker_is_up(samples, desk):
    last_heard_an_hour_ago(_pulse.SITE_STARTED, *_pulse.LOOPS)
    Task.objects.create(job="clear-sessions", due_at=timezone.now() - timedelta(days=3))
    with Server(**samples.variables, SAMPLES_DIE_AT_ONCE="1"):
        samples.next_call()  # the worker gets no further
        assert warnings(desk) == []
        last_heard_an_hour_ago(_pulse.SITE_STARTED)
        assert warnings(desk) == [LATE]


def test_a_live_worker_clears_the_warning(transactional_db, desk):
    with Server():
        last_heard_an_hour_ago(*_pulse.LOOPS)
        wait_until(lambda: warnings(desk) == [])
