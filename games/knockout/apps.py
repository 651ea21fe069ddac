from django.apps import AppConfig
from django.db.models.signals import post_delete


class KnockoutConfig(AppConfig):
    name = "games.knockout"

    def ready(self) -> None:
        from games.core import kinds
        from games.tournaments.signals import changed

        from .actions import follow_tournament, release_tournament
        from .kind import Knockout

        kinds.register(Knockout())
        changed.connect(follow_tournament)
        post_delete.connect(release_tournament, self.get_model("Setup"))
