"""Telling a full disk from other faults."""

import errno
import shutil
from collections.abc import Iterator
from pathlib import Path

FULL = "The disk is full, so nothing was saved. Free some space and try again."

_POSTGRESQL_DISK_FULL = "53100"
_NEXT_TO_NOTHING = 1024 * 1024  # bytes


def is_full(error: BaseException | None, folder: Path) -> bool:
    """Whether a full disk is behind this error. `folder` is where the data is kept."""
    return any(_says_full(each, folder) for each in _with_causes(error))


def free_bytes(folder: Path) -> int | None:
    try:
        return shutil.disk_usage(folder).free
    except OSError:
        return None


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _says_full(error: BaseException, folder: Path) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    code: str = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    if code.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")):
        # All that SQLite says when it has no room for the files beside the database.
        free = free_bytes(folder)
        return free is not None and free < _NEXT_TO_NOTHING
    return code in ("SQLITE_FULL", _POSTGRESQL_DISK_FULL)
