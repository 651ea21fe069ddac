from collections.abc import Callable
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.core.kinds import Json, Kind
from games.core.models import Game
from games.rules import knockout
from sweepstake.admin.pages import admin_url

from . import actions
from .log_text import Describer
from .models import KIND
from .play import KnockoutPlay


class Knockout(Kind):
    key = KIND
    name = gettext_lazy("Knockout bingo")
    pitch = gettext_lazy("Cards of teams, played over a tournament. First to lose them all wins.")
    state = knockout.Knockout
    screens = {
        "game": ("headline", "wins", "news", "table"),
        "big": ("headline", "leaders", "closest", "next", "theatre"),
    }
    pages = {"race": gettext_lazy("Race"), "tournament": gettext_lazy("Tournament")}

    def set_up_url(self, game: Game | None = None) -> str:
        return admin_url(game.knockout) if game else reverse("admin:knockout_setup_add")

    def terms(self, game: Game) -> Json:
        setup = game.knockout
        return {
            "rows": setup.rows,
            "columns": setup.columns,
            "late_buy_in": setup.late_buy_in,
            "teams": [[team.code, team.name, team.group] for team in setup.tournament.teams.all()],
        }

    def play(self, game: Game) -> KnockoutPlay:
        return KnockoutPlay(game.knockout)

    def lock(self, game: Game) -> None:
        game.knockout.tournament.lock()

    def begin(self, game: Game) -> Json:
        return actions.begin(game.knockout)

    def cut_off(self, game: Game) -> datetime | None:
        if not game.terms.get("late_buy_in"):
            return None
        return actions.late_cut_off(game.knockout.tournament, game.knockout.facts())

    def is_behind(self, game: Game) -> bool:
        return knockout.was_corrected(game.knockout.facts(), game.knockout.tournament.facts())

    def catch_up(self, game: Game) -> None:
        actions.catch_up(game.knockout, game.knockout.tournament.facts())

    def admin_links(self, game: Game) -> list[tuple[str, str]]:
        return [
            (_("Enter results"), admin_url(game.knockout.tournament, "results")),
            (_("Big screen"), reverse("leaderboard:screen", args=[game.slug, "big"])),
        ]

    def describe(self, game: Game) -> Callable[[str, Json], str]:
        return Describer(game.knockout.tournament.labels())
