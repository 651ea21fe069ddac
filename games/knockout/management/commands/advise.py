import json
from typing import Any

from django.core.management import CommandParser

from games.tournaments.lookup import find_plan
from sweepstake.commands import SiteCommand

from ...sizes import advice_for, in_words


class Command(SiteCommand):
    help = "Say in which round each size of card tends to be won, and which size to choose."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("tournament", help="the slug of an imported or bundled tournament")
        parser.add_argument("--cards", type=int, required=True, help="about how many will be sold")
        parser.add_argument("--format", choices=["text", "json"], default="text")

    def handle(self, *args: Any, tournament: str, cards: int, **options: Any) -> None:
        advice = advice_for(find_plan(tournament).facts, cards)
        if options["format"] == "json":
            sizes = [
                {"rows": each.rows, "columns": each.columns, "decided_in": each.decided_in}
                for each in advice
            ]
            self.stdout.write(json.dumps(sizes, ensure_ascii=False))
            return
        names = list(advice[0].decided_in)
        self.stdout.write(f"With {cards} cards, the game is won in:\n")
        self.stdout.write("Size   " + "  ".join(name.rjust(5) for name in names))
        for each in advice:
            shares = (f"{each.decided_in[name]:.0%}".rjust(max(len(name), 5)) for name in names)
            self.stdout.write(f"{each.rows} x {each.columns}  " + "  ".join(shares))
        best = next(each for each in advice if each.recommended)
        self.stdout.write(f"\nChoose {in_words(best.rows, best.columns)}.")
