from argparse import SUPPRESS
from typing import Any

from django.core.management import CommandParser

from sweepstake.commands import SiteCommand
from sweepstake.refusal import Refusal

from ... import _once, jobs, running


class Command(SiteCommand):
    help = "Do the site's background jobs. `serve` runs this by itself."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--once", action="store_true", help="do every job now, due or not, and end"
        )
        # For the processes that the site starts.
        parser.add_argument("--until-stdin-closes", action="store_true", help=SUPPRESS)
        parser.add_argument("--no-migrate", action="store_true", help=SUPPRESS)
        lanes = {job.lane for job in jobs.registered().values()}
        parser.add_argument("--lane", choices=sorted(lanes), help=SUPPRESS)

    def execute(self, *args: Any, **options: Any) -> Any:
        self.needs_database = not options["no_migrate"]  # migrations take time and memory to load
        return super().execute(*args, **options)

    def handle(
        self, *args: Any, once: bool, lane: str | None, until_stdin_closes: bool, **options: Any
    ) -> None:
        if once:
            if failures := _once.do_everything():
                raise Refusal("\n  ".join(["These jobs failed, and are still to do:", *failures]))
        elif lane:
            running.clear_lane(lane, until_stdin_closes=until_stdin_closes)
        else:
            running.work(until_stdin_closes=until_stdin_closes)
