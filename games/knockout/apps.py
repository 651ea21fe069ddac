from django.apps import AppConfig


class KnockoutConfig(AppConfig):
    name = "games.knockout"

    def ready(self) -> None:
        from games.core import kinds
        from sweepstake.worker import jobs

        from . import chances
        from .kind import Knockout

        kinds.register(Knockout())
        jobs.register(chances.JOB)
