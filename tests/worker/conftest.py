import json
import shutil
import socket
import time
from contextlib import ExitStack, suppress

import pytest
from django.conf import settings

PATIENCE = 60  # seconds


def wait_until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.05)


class Call:
    """A sample job that is under way."""

    def __init__(self, line):
        line.settimeout(PATIENCE)
        self._line = line
        with line.makefile() as file:
            self.arguments = json.loads(file.readline())
        self.pid = self.arguments.pop("pid")

    def answer(self, order="done"):
        self._line.sendall(order.encode())
        return self

    def ends(self):
        """Waits for the job, or its process, to end."""
        with suppress(ConnectionResetError):
            assert self._line.recv(1) == b""
        return True


class Switchboard:
    def __init__(self, stack):
        self._stack = stack
        self._listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.variables = {
            "DJANGO_SETTINGS_MODULE": "tests.worker.settings",
            "SAMPLES_PORT": str(self._listener.getsockname()[1]),
        }

    def next_call(self, within=PATIENCE):
        self._listener.settimeout(within)
        return Call(self._stack.enter_context(self._listener.accept()[0]))


@pytest.fixture
def samples(transactional_db):
    with ExitStack() as stack:
        yield Switchboard(stack)


@pytest.fixture(autouse=True)
def _no_pulses_left():
    yield
    shutil.rmtree(settings.DATA_DIR / "worker", ignore_errors=True)
