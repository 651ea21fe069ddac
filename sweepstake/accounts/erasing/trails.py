"""Changing the free text in an audit trail, and nothing else there."""

from collections.abc import Callable

from ..models import AuditEntry
from . import _old_rows


def reword(entry: AuditEntry, change: Callable[[str], str], *, from_scripts: bool = False) -> None:
    """`from_scripts`: a row with no event may be a script's own words, and not the site's."""
    if fact := entry.fact:
        if (changed := fact.reworded(change)) != fact:
            entry.holding(changed).save()
    elif (text := _old_rows.reworded(entry.text, change, from_scripts=from_scripts)) != entry.text:
        # Any data is for an app that is no longer installed, and cannot be searched.
        entry.event, entry.data, entry.text = "", {}, text
        entry.save()
