from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "games.core"

    def ready(self) -> None:
        from sweepstake.accounts.signals import erased, renamed

        from .actions.ledger import show_new_name
        from .actions.sales import drop_orders_of

        renamed.connect(show_new_name)
        erased.connect(drop_orders_of)
