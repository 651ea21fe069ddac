from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "games.core"

    def ready(self) -> None:
        from sweepstake.accounts.signals import erased, forgetting, names_wanted, renamed

        from .actions import _erasing
        from .actions.ledger import show_new_name
        from .actions.sales import drop_orders_of

        renamed.connect(show_new_name)
        erased.connect(drop_orders_of)
        names_wanted.connect(_erasing.names)
        forgetting.connect(_erasing.forget)
