"""One process at a time works in a lane. Its lock goes when it dies, so nobody waits for it."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections

from . import jobs
from ._deadlines import GRACE

_LANES = 0x1A9E  # sets these apart from other PostgreSQL advisory locks


def try_lock(lane: str) -> AbstractContextManager[bool]:
    """Gives whether the lane was free. Hold it for one task at most."""
    return _in_postgresql(lane) if connection.vendor == "postgresql" else _in_a_file(lane)


@contextmanager
def _in_postgresql(lane: str) -> Iterator[bool]:
    longest = max(job.deadline for job in jobs.registered(lane).values()) + 2 * GRACE
    # A connection of its own leaves the job free to commit. A transaction's lock, unlike a
    # session's, is safe behind a connection pooler.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as own, own.cursor() as cursor:
        cursor.execute("BEGIN")
        # A computer that loses power never hangs up, so the database must.
        cursor.execute(
            "SELECT set_config('idle_in_transaction_session_timeout', %s, true)",
            [f"{longest.total_seconds():.0f}s"],
        )
        number = zlib.crc32(lane.encode()) >> 1
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [_LANES, number])
        yield cursor.fetchone()[0]
        cursor.execute("ROLLBACK")  # hanging up would free the lock too, but a moment later


@contextmanager
def _in_a_file(lane: str) -> Iterator[bool]:
    """An empty SQLite database is a file lock that works on every system."""
    path = Path(settings.DATA_DIR, "worker", f"{lane}.lock")
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path, timeout=0)) as file:
        try:
            file.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            free = True
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            free = False
        yield free
