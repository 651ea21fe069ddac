from datetime import timedelta
from functools import partial

from django.apps import AppConfig
from django.core.management import call_command
from django.utils.translation import gettext_lazy as _


class WorkerConfig(AppConfig):
    name = "sweepstake.worker"

    def ready(self) -> None:
        from . import jobs

        jobs.register(
            jobs.Job(
                name="clear-sessions",
                title=_("Clearing away old sign-ins"),
                run=partial(call_command, "clearsessions"),
                lane="chores",
                every=timedelta(days=1),
            )
        )
