"""Two verbs at once, in an order that the test chooses, so that no race is left to luck."""

import inspect
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial, wraps

import pytest
from django.db import DatabaseError, connection, transaction
from django.db.models import Model

from games.core import actions as core
from games.core import record
from games.core.models import Game, Status
from games.rules.record import parse
from games.rules.results import Result
from games.rules.state import Foul
from games.tournaments import actions as tournaments
from games.tournaments.overview import Overview
from sweepstake.refusal import Refusal

from ..factories import UserFactory

ON_POSTGRESQL = [
    pytest.mark.skipif(
        connection.vendor != "postgresql", reason="SQLite has no row locks: run .ci/postgres"
    ),
    pytest.mark.usefixtures("transactional_db"),
]
FIRST_LOCK = r" FOR (NO KEY )?UPDATE"
RACED = set()

_PATIENCE_SECONDS = 30


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def ready(verb, **arguments):
    """A call that is about to be made. Like a request, it has read its own copy of each row."""
    if "by" in inspect.signature(verb).parameters:
        arguments.setdefault("by", None)
    own = {name: fresh(row) for name, row in arguments.items() if isinstance(row, Model)}
    return partial(verb, **arguments | own)


def buying(game, user=None, quantity=1):
    return ready(core.buy, game=game, user=user or UserFactory(), quantity=quantity)


def entering(tournament, number, *scores, **options):
    line = Overview(tournament.plan()).match(number)
    entry = tournaments.Entry(number, line.teams, Result(scores), line.fixture.result)
    return ready(tournaments.set_results, tournament=tournament, entries=[entry], **options)


def refused(reply):
    return isinstance(reply, Refusal)


def race(first, second, *, at=None, locks=True):
    """Run `second` on its own connection when `first` has done everything but commit.

    With `at`, that moment is just after the first of its statements which matches. `first` goes
    on once `second` has finished or is waiting for it. Returns what `second` returned, or its
    refusal. Any other error is raised, and so is a foul in any game's record.
    """
    with ThreadPoolExecutor(1) as pool:
        started = []

        def let_second_in():
            started.append(pool.submit(_on_own_connection, second, locks))
            _wait_until_done_or_held_up(started[0])

        def pausing(execute, sql, *rest):
            done = execute(sql, *rest)
            if not started and re.search(at, sql):
                let_second_in()
            return done

        with connection.execute_wrapper(pausing) if at else transaction.atomic():
            first()
            if not at:
                let_second_in()
        [running] = started
        reply = running.result()
    for game in Game.objects.exclude(status=Status.DRAFT):
        record.check(parse(record.dump(game)))
    return reply


def proves(verb):
    """Run a test twice: as it is, and as a control in which the second verb takes no locks.

    The control must go wrong, which shows that the two really collide. The test is given the
    `race` to use, and `verb` is the one that it sends second.
    """
    RACED.add(verb)

    def decorate(test):
        @pytest.mark.parametrize("race", [True, False], ids=["locked", "control"])
        @wraps(test)
        def twice(race, **fixtures):
            _run(test, verb, locks=race, fixtures=fixtures)

        return twice

    return decorate


def _run(test, verb, *, locks, fixtures):
    sent = []

    def noting(first, second, **options):
        sent.append(second.func)
        return race(first, second, locks=locks, **options)

    with nullcontext() if locks else pytest.raises((AssertionError, DatabaseError, Foul)):
        test(race=noting, **fixtures)
    assert sent == [verb]


def _on_own_connection(call, locks):
    try:
        with connection.cursor() as cursor:
            cursor.execute(f"SET lock_timeout = '{_PATIENCE_SECONDS}s'")
        with nullcontext() if locks else connection.execute_wrapper(_without_locks):
            return call()
    except Refusal as refusal:
        return refusal
    finally:
        connection.close()


def _without_locks(execute, sql, *rest):
    sql = re.sub(FIRST_LOCK + ".*", "", sql).replace("pg_advisory_lock", "abs")
    return execute(sql, *rest)


def _wait_until_done_or_held_up(running):
    held_up = "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(%s)"
    # Not through Django's cursor, which may be in the middle of the paused statement.
    ask = partial(connection.connection.execute, held_up % "pg_blocking_pids(pid)")
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (running.done() or ask().fetchone()):
        if time.monotonic() > deadline:
            raise TimeoutError("The second verb neither finished nor waited for the first.")
        time.sleep(0.005)
