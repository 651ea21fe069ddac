from django.apps import AppConfig


class RaffleConfig(AppConfig):
    name = "tests.raffle"

    def ready(self):
        from games.core import kinds

        from .kind import Raffle

        kinds.register(Raffle())
