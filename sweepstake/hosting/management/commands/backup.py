from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from sweepstake.backups import back_up, site_is_empty
from sweepstake.commands import SiteCommand


class Command(SiteCommand):
    help = "Copy the whole site into one file. It can be serving meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(Path(file))
        self.stdout.write(f"Backed up the site in {settings.DATA_DIR} to {file}.")
        self.stdout.write("It holds the decks' secrets, so keep it private.")
        if site_is_empty():
            self.stderr.write("That site is empty: nobody has used it. Is SWEEPSTAKE_DATA right?")
