"""Reads the environment for `settings`, and refuses typos instead of ignoring them."""

import os
import secrets
import tempfile
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from babel.dates import LOCALTZ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

_KNOWN = ("SWEEPSTAKE_DATA", "SWEEPSTAKE_DEBUG", "SWEEPSTAKE_TIME_ZONE", "SWEEPSTAKE_URL")


def reject_unknown() -> None:
    for name in os.environ:
        if name.startswith("SWEEPSTAKE_") and name not in _KNOWN:
            raise ImproperlyConfigured(f"{name} is not a setting. There are: {', '.join(_KNOWN)}.")


def switch(name: str) -> bool:
    value = os.environ.get(name, "").lower()
    if value not in ("", "0", "false", "1", "true"):
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in ("1", "true")


def data_folder() -> Path:
    folder = Path(os.environ.get("SWEEPSTAKE_DATA") or user_data_path("sweepstake", False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep data in {folder}: {error.strerror}. Set SWEEPSTAKE_DATA to a folder "
            "that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Written aside and then moved, so that a crash cannot leave half a key.
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        Path(draft).replace(path)
    return path.read_text().strip()


def time_zone() -> str:
    zones = available_timezones()
    if chosen := os.environ.get("SWEEPSTAKE_TIME_ZONE"):
        if chosen not in zones:
            raise ImproperlyConfigured(
                f"SWEEPSTAKE_TIME_ZONE must be a zone such as Europe/London, not {chosen!r}."
            )
        return chosen
    return str(LOCALTZ) if str(LOCALTZ) in zones else "UTC"


def site_url() -> str:
    url = os.environ.get("SWEEPSTAKE_URL", "").rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise ImproperlyConfigured(
            f"SWEEPSTAKE_URL must look like http://games.example.com:8000, not {url!r}."
        )
    return url
