import csv
from typing import Any

from django.core.management import CommandParser

from games.rules.moments import timestamp
from sweepstake.commands import SiteCommand
from sweepstake.text import spreadsheet_text

from ...lookup import find_plan
from ...overview import Overview


class Command(SiteCommand):
    help = "List, as CSV, when each team of a tournament went out."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("tournament", help="the slug of an imported or bundled tournament")

    def handle(self, *args: Any, tournament: str, **options: Any) -> None:
        departures = Overview(find_plan(tournament)).departures
        rows = csv.writer(self.stdout, lineterminator="\n")
        rows.writerow(["team", "kickoff", "finish"])
        for _code, label, (kickoff, finish), _why in departures:
            minute = timestamp(kickoff)[:16] + "Z"
            rows.writerow([spreadsheet_text(label.name), minute, finish.name.lower()])
