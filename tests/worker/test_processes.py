"""The worker under a real server."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from games.knockout.models import Chances
from sweepstake.worker.models import Task

from ..factories import GameFactory
from ..helpers import ROOT, hand
from ..servers import Server, command, environment
from .conftest import PATIENCE, wait_until


def queue(job, **arguments):
    Task.objects.create(job=job, arguments=arguments)


def chances_arrive():
    game = GameFactory(rows=1, columns=1)
    hand(game, ["ITA"])
    wait_until(Chances.objects.filter(game=game, entry=game.log.count()).exists)
    return True


@contextmanager
def running(*arguments, **variables):
    with subprocess.Popen(
        [sys.executable, ROOT / "manage.py", *arguments],
        env=environment(**variables),
        stdin=subprocess.PIPE,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("spins", [False, True])
def test_a_hung_job_does_not_hold_up_chances_and_ends_with_the_server(samples, spins):
    queue("patient")
    with Server(**samples.variables) as server:
        hung = samples.next_call()
        if spins:
            hung.answer("spin")
        assert chances_arrive()
        assert server.stop() == 0
        assert hung.ends()
        assert server.output.endswith("Press Ctrl-C to stop.\n")
    assert Task.objects.filter(job="patient").exists()


def test_a_server_that_is_killed_leaves_no_process_and_loses_no_task(samples):
    queue("prompt", n=1)
    queue("patient", n=2)
    with Server(**samples.variables) as server:
        calls = {call.arguments["n"]: call for call in (samples.next_call(), samples.next_call())}
        calls[2].answer("spin")
        server.process.kill()
        assert calls[1].ends()
        assert calls[2].ends()
    with Server(**samples.variables):
        assert {samples.next_call().answer().arguments["n"] for _ in range(2)} == {1, 2}
        wait_until(lambda: not Task.objects.filter(job__in=["prompt", "patient"]))


def test_a_worker_killed_in_mid_job_is_replaced_and_holds_nothing_up(samples):
    queue("patient")
    with Server(**samples.variables) as server:
        lane = samples.next_call().answer("spin")
        queue("prompt")
        worker = samples.next_call()
        os.kill(worker.pid, signal.SIGKILL)
        assert lane.ends()
        again = {samples.next_call().answer().pid for _ in range(2)}
        assert not again & {lane.pid, worker.pid}
        assert chances_arrive()
        assert "The worker stopped (signal 9). Starting it again." in server.output


def test_a_worker_that_keeps_dying_is_started_less_often(samples):
    with Server(**samples.variables, SAMPLES_DIE_AT_ONCE="1") as server:
        for _ in range(3):
            samples.next_call().answer()
        with pytest.raises(TimeoutError):
            samples.next_call(within=3)
        assert server.stop() == 0
        assert "The worker stopped (exit status 3)" in server.output


@pytest.mark.parametrize(
    ("order", "logged"),
    [
        ("", "stopped at its deadline of 2 s"),
        ("spin", "stopped at its deadline of 2 s"),
        ("spin deaf", "samples lane stopped (exit status 1)"),
    ],
)
def test_a_job_is_stopped_at_its_deadline_and_its_lane_goes_on(samples, order, logged):
    queue("hasty", n=1)
    queue("patient", n=2)
    with Server(**samples.variables) as server:
        assert samples.next_call().answer(order).ends()
        assert samples.next_call().answer().arguments == {"n": 2}
        assert samples.next_call().answer().arguments == {"n": 1}
        assert logged in server.output


def test_two_servers_do_each_task_once(samples):
    with Server(**samples.variables), Server(**samples.variables):
        for n in range(20):
            queue("patient", n=n)
        first = samples.next_call()
        with pytest.raises(TimeoutError):  # by when the first task looks due again
            samples.next_call(within=5)
        calls = [first.answer(), *(samples.next_call().answer() for _ in range(19))]
        wait_until(lambda: not Task.objects.filter(job="patient"))
    assert [call.arguments["n"] for call in calls] == list(range(20))


@pytest.mark.parametrize("name", ["work", "keep_chances"])
def test_the_commands_keep_chances_until_stdin_closes(transactional_db, name):
    with running(name, "--until-stdin-closes") as process:
        assert chances_arrive()
        process.stdin.close()
        assert process.wait(PATIENCE) == 0


def test_work_takes_its_lanes_down_when_it_is_told_to_stop(samples):
    queue("patient")
    with running("work", **samples.variables) as process:
        lane = samples.next_call().answer("spin")
        process.terminate()
        assert process.wait(PATIENCE) == 0
        assert lane.ends()


def test_once_works_on_an_empty_data_folder(tmp_path):
    result = command("work", "--once", data=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


def test_once_names_each_failure_and_does_the_rest(samples):
    for job in ("patient", "patient", "hasty"):
        queue(job)
    with ThreadPoolExecutor() as pool:
        run = pool.submit(command, "work", "--once", data=None, **samples.variables)
        samples.next_call().answer("fail")
        samples.next_call().answer()
        result = run.result()
    assert result.returncode == 1
    assert result.stderr.endswith(
        "These jobs failed, and are still to do:\n"
        "  patient: it was told to fail\n"
        "  hasty: it was stopped at its deadline of 2 s\n"
    )
    assert sorted(Task.objects.values_list("job", flat=True)) == ["hasty", "patient"]
