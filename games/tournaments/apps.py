from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from sweepstake.accounts.signals import forgetting

        from ._erasing import forget

        forgetting.connect(forget)
