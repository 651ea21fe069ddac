from collections.abc import Callable

from django.utils.translation import gettext as _

from games.core.kinds import Json, Kind
from games.core.models import Game
from games.rules.following import was_corrected
from sweepstake.admin.pages import admin_url

from . import actions
from .log_text import Describer
from .models import follower_of


class FollowingKind(Kind):
    """A kind whose settings are a `Follower`, and whose state reads `games.rules.following`."""

    set_up_options = ("tournament",)

    def lock(self, game: Game) -> None:
        follower_of(game).tournament.lock()

    def begin(self, game: Game) -> Json:
        setup = follower_of(game)
        return actions.start_following(setup, setup.tournament.facts())

    def is_behind(self, game: Game) -> bool:
        setup = follower_of(game)
        return was_corrected(setup.facts(), setup.tournament.facts())

    def catch_up(self, game: Game) -> None:
        setup = follower_of(game)
        actions.catch_up(setup, setup.tournament.facts())

    def admin_links(self, game: Game) -> list[tuple[str, str]]:
        return [(_("Enter results"), admin_url(follower_of(game).tournament, "results"))]

    def describe(self, game: Game) -> Callable[[str, Json], str]:
        return Describer(follower_of(game).tournament.labels())
