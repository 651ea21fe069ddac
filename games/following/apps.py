from django.apps import AppConfig
from django.db.models.signals import post_delete


class FollowingConfig(AppConfig):
    name = "games.following"

    def ready(self) -> None:
        from games.tournaments.signals import changed

        from .actions import follow_tournament, release_tournament
        from .models import followers

        changed.connect(follow_tournament)
        for model in followers():
            post_delete.connect(release_tournament, model)
