"""A lane does one task at a time, however many workers there are."""

import pytest

from sweepstake.worker import _tasks, jobs
from sweepstake.worker.models import Task

pytestmark = pytest.mark.django_db


def test_a_second_worker_finds_the_lane_taken(monkeypatch):
    second_worker_worked = []

    def run():
        second_worker_worked.append(_tasks.do_next("tests"))

    monkeypatch.setattr(jobs, "_jobs", {})
    jobs.register(jobs.Job(name="post", title="Posting", run=run, lane="tests"))
    jobs.queue("post")
    jobs.queue("post")
    assert _tasks.do_next("tests")
    assert (second_worker_worked, Task.objects.count()) == ([False], 1)
