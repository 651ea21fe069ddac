import re
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.management import CommandParser

from games.rules.facts import Tiebreak
from sweepstake.commands import SiteCommand, read_file
from sweepstake.refusal import ACCEPT_ALL, Refusal, Unconfirmed

from ... import actions
from ...importing import Options
from ...importing.files import MOST_BYTES
from ...models import Tournament
from ...overview import Overview


class Command(SiteCommand):
    help = "Add a tournament from a JSON, CSV or .xlsx file, or update the one with this slug."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--slug", required=True)
        parser.add_argument("--timezone", help="for times that give none; default: the site's")
        parser.add_argument("--tiebreak", choices=[each.value for each in Tiebreak])
        parser.add_argument("--date-order", choices=["day-first", "month-first"])
        parser.add_argument("--name", default="")
        parser.add_argument("--yes", action="store_true", help="even if a game's winner changes")

    def handle(self, *args: Any, file: Path, slug: str, **options: Any) -> None:
        if not re.fullmatch(r"[a-zA-Z0-9_-]{1,50}", slug):
            raise Refusal(f"The slug {slug!r} must be up to 50 letters, digits and hyphens.")
        stored = Tournament.objects.filter(slug=slug).first()
        zone = options["timezone"] or (stored and stored.import_zone) or settings.TIME_ZONE
        if zone not in available_timezones():
            raise Refusal(f"{zone!r} is not a time zone. Use a name such as Europe/London or UTC.")
        chosen = Options(
            ZoneInfo(zone),
            options["tiebreak"] and Tiebreak(options["tiebreak"]),
            options["date_order"] and options["date_order"] == "day-first",
            " ".join(options["name"].split()),
        )
        try:
            tournament, reading, told = actions.import_file(
                data=read_file(Path(file), MOST_BYTES),
                file_name=Path(file).name,
                options=chosen,
                tournament=stored,
                slug=slug,
                by=None,
                accept=ACCEPT_ALL if options["yes"] else "",
            )
        except Unconfirmed as question:
            raise Refusal(f"Nothing was imported. {question} Add --yes to go ahead.") from question

        facts = reading.plan.facts
        results = sum(bool(fixture.result) for fixture in facts.fixtures)
        lines = [
            f"{'Updated' if stored else 'Imported'} {tournament} as {slug}: {len(facts.entrants)} "
            f"teams, {len(facts.groups)} groups, {len(facts.fixtures)} matches, {results} results.",
            Overview(reading.plan).format_text,
            *reading.changes,
            told,
            *(f"Warning: {note}" for note in reading.notes),
            *(f"Conflict: {conflict}" for conflict in reading.conflicts),
        ]
        self.stdout.write("\n".join(filter(None, lines)))
