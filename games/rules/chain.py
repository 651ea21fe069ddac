"""The hashes that tie each entry of a game's log to the one before."""

import hashlib
import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from .moments import timestamp

START = "0" * 64


def canonical(value: Mapping[str, Any]) -> bytes:
    """JSON with one spelling: sorted keys, no spaces, UTF-8."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def link(previous: str, *, number: int, at: datetime, event: str, data: Mapping[str, Any]) -> str:
    entry = {
        "previous": previous,
        "number": number,
        "at": timestamp(at),
        "event": event,
        "data": data,
    }
    return hashlib.sha256(canonical(entry)).hexdigest()
