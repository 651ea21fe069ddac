"""Small helpers for words."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from django.db.models import QuerySet
from django.utils.text import get_text_list, slugify
from django.utils.translation import gettext as _


def listed(words: Iterable[str]) -> str:
    """As in “Wales, Italy and Turkey”."""
    return str(get_text_list(list(words), _("and")))


def free_slug(name: str, taken: QuerySet[Any], fallback: str) -> str:
    base = slugify(name)[:40].strip("-_") or fallback
    used = set(taken.filter(slug__startswith=base).values_list("slug", flat=True))
    candidates = [base, *(f"{base}-{n}" for n in range(2, len(used) + 2))]
    return next(slug for slug in candidates if slug not in used)


def spreadsheet_text(text: str) -> str:
    """Keep a spreadsheet from running a name such as `=1+1` as a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def some_of(names: Sequence[str], most: int = 10) -> str:
    """As in “Ann, Ben and 40 more”."""
    if len(names) > most:
        names = [*names[: most - 1], _("%d more") % (len(names) - most + 1)]
    return listed(names)


def runs(numbers: Iterable[int]) -> str:
    """In order, with each unbroken run given by its two ends."""
    in_a_row = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    found = [[number for _index, number in run] for _offset, run in in_a_row]
    return listed(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in found)
