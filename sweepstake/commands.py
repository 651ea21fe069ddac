"""The base of the site's commands."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from .refusal import Refusal


class SiteCommand(BaseCommand):
    """Works on an empty data folder, and turns a refusal into one clear message."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            _migrate()
        except DatabaseError as error:
            raise CommandError(f"The database cannot be opened: {error}") from error
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte past the limit: enough for the caller to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
