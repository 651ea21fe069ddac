"""Small helpers for words."""

from collections.abc import Iterable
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
