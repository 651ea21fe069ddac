"""Jobs that call the test on loopback, say who they are, and do what it answers."""

import json
import os
import re
import signal
import socket
import sys
from datetime import timedelta

from django.apps import AppConfig


def call(**arguments):
    with socket.create_connection(("127.0.0.1", int(os.environ["SAMPLES_PORT"]))) as line:
        line.sendall(json.dumps({"pid": os.getpid(), **arguments}).encode() + b"\n")
        order = line.recv(100)
        if order == b"spin deaf":
            signal.signal(signal.SIGALRM, signal.SIG_IGN)
        if order.startswith(b"spin"):
            re.match(r"(a+)+$", "a" * 99 + "b")  # never lets go of the interpreter lock
        if order == b"fail":
            raise ValueError("it was told to fail")


class Samples(AppConfig):
    name = "tests.worker"
    label = "samples"

    def ready(self):
        from sweepstake.worker.jobs import PROMPT, Job, register

        if "work" in sys.argv and os.environ.get("SAMPLES_DIE_AT_ONCE"):
            call()
            sys.exit(3)
        patient, hasty = timedelta(minutes=10), timedelta(seconds=2)
        register(Job(name="prompt", title="", run=call, lane=PROMPT, deadline=patient))
        register(Job(name="patient", title="", run=call, lane="samples", deadline=patient))
        register(Job(name="hasty", title="", run=call, lane="samples", deadline=hasty))
