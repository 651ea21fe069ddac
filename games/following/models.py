from django.apps import apps
from django.db import models

from games.core.models import Game, Status
from games.rules import snapshot
from games.rules.facts import Facts
from games.rules.following import as_judged
from games.tournaments.models import Tournament


class Follower(models.Model):
    """The base of a kind's own settings. Its app is named as the kind's key is."""

    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, related_name="%(app_label)s"
    )
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="%(app_label)s_setups")
    # The tournament as this game's log has it: in step while open, then frozen.
    snapshot = models.JSONField(default=dict)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.game.name

    def facts(self) -> Facts:
        if self.game.status == Status.DRAFT or not self.snapshot:
            return self.tournament.facts()
        return as_judged(self.game.terms, snapshot.load(self.snapshot))


def followers() -> list[type[Follower]]:
    return [model for model in apps.get_models() if issubclass(model, Follower)]


def follower_of(game: Game) -> Follower:
    found: Follower = getattr(game, game.kind)
    return found


def games_on(tournament: Tournament | int) -> models.QuerySet[Game]:
    """Of every kind."""
    found = models.Q(pk__in=[])
    for model in followers():
        found |= models.Q(pk__in=model._default_manager.filter(tournament=tournament).values("pk"))
    return Game.objects.filter(found)


def abandoned_tournaments(**kwargs: object) -> set[int]:
    """Those that were added for a game, if every game on them has been cancelled."""
    played: dict[int, bool] = {}
    for model in followers():
        rows = model._default_manager.filter(tournament__for_a_game=True)
        for tournament, status in rows.values_list("tournament", "game__status"):
            played[tournament] = played.get(tournament, False) or status != Status.CANCELLED
    return {tournament for tournament, is_played in played.items() if not is_played}
