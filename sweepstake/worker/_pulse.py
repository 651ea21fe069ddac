"""Signs of life, kept as the times of empty files so that an idle site writes to no database."""

import contextlib
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

SITE_STARTED = "started"
LOOPS = PROMPT_LANE, OTHER_LANES = "prompt-lane", "other-lanes"


def beat(name: str) -> None:
    with contextlib.suppress(OSError):  # a full disk has a warning of its own
        _path(name).parent.mkdir(exist_ok=True)
        _path(name).touch()


def last(name: str) -> datetime | None:
    try:
        return datetime.fromtimestamp(_path(name).stat().st_mtime, UTC)
    except OSError:
        return None


def forget(name: str) -> None:
    with contextlib.suppress(OSError):
        _path(name).unlink()


def _path(name: str) -> Path:
    return Path(settings.DATA_DIR, "worker", f"{name}.pulse")
