from django.db import models
from django.utils.translation import gettext_lazy as _

from games.core.models import Game
from games.following.models import Follower
from games.tournaments.models import Tournament

KIND = "knockout"
WHOLE = 100_000  # chances are stored as whole numbers out of this


class Setup(Follower):
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="setups")
    rows = models.PositiveSmallIntegerField()
    columns = models.PositiveSmallIntegerField()
    # If set, sales go on past the first result, until the game's deadline.
    late_buy_in = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("knockout bingo game")
        verbose_name_plural = _("knockout bingo games")


class Chances(models.Model):
    """The last odds worked out for a game. They can always be worked out again."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="chances")
    entry = models.PositiveIntegerField(default=0)  # the last log entry that they allow for
    results = models.CharField(max_length=64, blank=True)  # a hash of the tournament then
    # By player number. `previous` is from before the last change to the tournament.
    chances = models.JSONField(default=dict)
    previous = models.JSONField(default=dict)
    hanging = models.JSONField(default=dict)  # by match and its winner: the chances after it
    exact = models.BooleanField(default=False)
    complete = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Chances after entry {self.entry}"
