"""Starting `work` in a process that ends when its parent does."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

import sweepstake

Process = subprocess.Popen[bytes]


def start(*options: str, own_session: bool = False) -> Process:
    work = ["work", "--until-stdin-closes", "--no-migrate", *options]
    return subprocess.Popen(
        [sys.executable, "-m", "sweepstake", *work],
        stdin=subprocess.PIPE,  # the system closes it, however this process ends
        cwd=Path(sweepstake.__file__).parent.parent,
        env={**os.environ, "SWEEPSTAKE_DATA": str(settings.DATA_DIR)},
        start_new_session=own_session,
    )


def exit_when_stdin_closes(first: Callable[[], None] = lambda: None) -> None:
    def wait() -> None:
        while os.read(sys.stdin.fileno(), 1024):
            pass
        first()
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def give_way() -> None:
    """Lower this process's priority below its parent's."""
    if sys.platform != "win32":
        os.nice(10)


def how_it_ended(status: int) -> str:
    return f"signal {-status}" if status < 0 else f"exit status {status}"
