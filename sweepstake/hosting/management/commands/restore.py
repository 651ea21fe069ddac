from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from sweepstake.backups import restore
from sweepstake.commands import SiteCommand


class Command(SiteCommand):
    help = "Bring the whole site back from a backup."
    needs_database = False  # the one that is there may be damaged

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", "--force", action="store_true", help="replace what is there"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if kept := restore(Path(file), overwrite=overwrite):
            self.stdout.write(f"What was there before is kept in {kept}.")
        self.stdout.write("Restored. You can start the site.")
