from django.apps import AppConfig


class HousieConfig(AppConfig):
    name = "games.housie"

    def ready(self) -> None:
        from games.core import kinds

        from .kind import Housie

        kinds.register(Housie())
