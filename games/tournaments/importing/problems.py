"""What is wrong with a file, and where."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from sweepstake.refusal import Refusal

_LISTED = 25


class Unreadable(ValueError):
    """One value makes no sense. The message says why, and `Problems.at` adds where."""


class BadFile(Refusal):
    def __init__(self, *problems: str) -> None:
        self.problems = list(problems[:_LISTED])
        if len(problems) > _LISTED:
            self.problems.append(_("And %d more.") % (len(problems) - _LISTED))
        super().__init__("\n".join([_("Nothing was imported."), *self.problems]))


class Problems:
    """Gathers what is wrong with a file, so that it can all be put right in one go."""

    def __init__(self) -> None:
        self._found: list[str] = []
        self.notes: list[str] = []  # worth knowing, but no reason to stop

    def add(self, text: str, where: str = "") -> None:
        self._found.append(f"{where}: {text}" if where else text)

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            self.add(str(error), where)

    def stop(self) -> None:
        """Refuse the file if anything has been found wrong with it so far."""
        if self._found:
            raise BadFile(*dict.fromkeys(self._found))


def quoted(value: object) -> str:
    text = str(value)
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"
