from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.knockout.models import Chances
from sweepstake.refusal import Unconfirmed, confirm
from sweepstake.worker import _tasks, jobs
from sweepstake.worker.models import Task

from ..factories import GameFactory
from ..helpers import hand

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def _own_register(monkeypatch):
    monkeypatch.setattr(jobs, "_jobs", jobs.registered())


def register(name="post", run=lambda: None, lane="tests", **options):
    jobs.register(job := jobs.Job(name=name, title=name, run=run, lane=lane, **options))
    return job


def do_what_is_due():
    while _tasks.do_next("tests"):
        pass


def test_a_verb_that_rolls_back_to_ask_queues_nothing():
    done = []
    register(run=lambda n: done.append(n))

    @transaction.atomic
    def verb(n, accept):
        jobs.queue("post", n=n)
        confirm(["Sure?"], accept)

    with pytest.raises(Unconfirmed) as question:
        verb(1, "")
    verb(2, question.value.token)
    assert done == []
    do_what_is_due()
    assert done == [2]
    assert not Task.objects.exists()


def test_a_failing_task_waits_longer_each_time_and_blocks_no_other():
    done = []
    register(run=lambda n: done.append(1 / n))
    jobs.queue("post", n=0)
    waits = []
    for _ in range(9):
        jobs.queue("post", n=1)
        Task.objects.update(due_at=(before := timezone.now()))
        do_what_is_due()
        waits.append(Task.objects.get().due_at - before)
    assert len(done) == 9
    assert timedelta(seconds=2) <= waits[0] < waits[4] < waits[6] < HOUR
    assert waits[8] >= timedelta(minutes=15)


def test_a_job_can_say_how_long_to_wait():
    def busy():
        raise jobs.TryLater("The feed is busy.", wait=2 * HOUR)

    register(run=busy)
    jobs.queue("post")
    do_what_is_due()
    assert Task.objects.get().due_at > timezone.now() + HOUR


def test_a_recurring_job_keeps_one_appointment_and_makes_the_next_when_done():
    done = []
    job = register(run=lambda: done.append(1), every=HOUR)
    for _ in range(2):
        _tasks.queue_what_is_needed(job)
        do_what_is_due()
    assert (done, Task.objects.count()) == ([], 1)
    with pytest.raises(IntegrityError), transaction.atomic():
        Task.objects.create(job="post", key=Task.objects.get().key)  # as another server might
    Task.objects.update(due_at=timezone.now())
    do_what_is_due()
    _tasks.queue_what_is_needed(job)
    assert done == [1]
    assert Task.objects.get().due_at > timezone.now() + HOUR / 2


def test_once_does_what_is_not_due_and_what_that_queues_and_then_ends():
    done = []

    def fetch():
        jobs.queue("post", at=timezone.now() + HOUR)
        jobs.queue("fetch")

    register("post", lambda: done.append("posted"))
    register("fetch", fetch)
    jobs.queue("fetch", at=timezone.now() + HOUR)
    do_what_is_due()
    assert Task.objects.count() == 1
    call_command("work", "--once")
    assert done == ["posted"]
    assert Task.objects.get().job == "fetch"


def test_once_works_out_chances_and_clears_only_expired_sessions_whatever_else_fails():
    register(watch=lambda: 1 / 0)
    hand(game := GameFactory(rows=1, columns=1), ["ITA"])
    for key, left in {"old": -HOUR, "live": HOUR}.items():
        Session.objects.create(session_key=key, expire_date=timezone.now() + left)
    with pytest.raises(CommandError, match="post: division by zero"):
        call_command("work", "--once")
    assert Chances.objects.get().entry == game.log.count()
    assert Session.objects.get().pk == "live"


def test_a_task_of_a_job_that_this_version_lacks_is_left_alone():
    Task.objects.create(job="unknown")
    call_command("work", "--once")
    assert Task.objects.get().tries == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "chances"}, "Two jobs"),
        ({"lane": "a/b"}, "must be a slug"),
        ({"deadline": timedelta(0)}, "more than zero"),
        ({"every": HOUR, "watch": list}, "not both"),
    ],
)
def test_a_mistake_in_a_job_stops_the_start(options, message):
    with pytest.raises(ImproperlyConfigured, match=message):
        register(**options)


def test_an_unknown_job_cannot_be_queued():
    with pytest.raises(LookupError, match="No job is called 'psot'"):
        jobs.queue("psot")
