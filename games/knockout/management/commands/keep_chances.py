import contextlib
import logging
import os
import sys
import threading
import time
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import connection

from ...chances import refresh_stale

_LOOK_EVERY = 0.2  # seconds
_HEAD_START = 0.3  # for the result itself, on its way to the viewers


class Command(BaseCommand):
    help = "Keep every game's chances of winning up to date. `serve` runs this by itself."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--until-stdin-closes", action="store_true")

    def handle(self, *args: Any, until_stdin_closes: bool, **options: Any) -> None:
        if sys.platform != "win32":
            os.nice(10)  # pages and results come first
        if until_stdin_closes:  # which it does however the server ends
            threading.Thread(target=_exit_with_stdin, daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            while True:
                try:
                    refresh_stale(head_start=_HEAD_START)
                except Exception:
                    logging.exception("The chances could not be worked out; trying again")
                    connection.close()
                    time.sleep(2)
                time.sleep(_LOOK_EVERY)


def _exit_with_stdin() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
