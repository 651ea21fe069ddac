from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "games.core"

    def ready(self) -> None:
        from sweepstake.accounts.signals import renamed

        from .actions.ledger import show_new_name

        renamed.connect(show_new_name)
