"""When a team goes out."""

from datetime import UTC, datetime
from enum import IntEnum
from typing import NamedTuple


class Finish(IntEnum):
    FULL_TIME = 0
    EXTRA_TIME = 1
    PENALTIES = 2


class Moment(NamedTuple):
    """A scheduled kickoff and how that match finished. When it was typed in never matters.

    Rounds that share a kickoff differ by microseconds here: see `Facts.counts_at`.
    """

    kickoff: datetime
    finish: Finish = Finish.FULL_TIME


def timestamp(when: datetime) -> str:
    """The one spelling of a time in anything that is hashed."""
    return when.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
