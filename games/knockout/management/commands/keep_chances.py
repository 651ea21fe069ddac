from typing import Any

from django.core.management import CommandParser

from sweepstake.commands import SiteCommand
from sweepstake.worker import running


class Command(SiteCommand):
    help = "Keep every game's chances of winning up to date. `work` does this and more."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--until-stdin-closes", action="store_true")

    def handle(self, *args: Any, until_stdin_closes: bool, **options: Any) -> None:
        running.work(until_stdin_closes=until_stdin_closes, prompt_only=True)
