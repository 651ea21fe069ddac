from django.apps import AppConfig


class KnockoutConfig(AppConfig):
    name = "games.knockout"

    def ready(self) -> None:
        from games.core import kinds
        from games.tournaments.signals import changed

        from .actions import follow_tournament
        from .kind import Knockout

        kinds.register(Knockout())
        changed.connect(follow_tournament)
