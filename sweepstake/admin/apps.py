from django.apps import AppConfig
from django.contrib.admin.apps import AdminConfig


class OrganiserAdminConfig(AdminConfig):
    default_site = "sweepstake.admin.site.OrganiserSite"

    def ready(self) -> None:
        super().ready()
        from django.contrib import admin
        from django.contrib.auth.models import Group

        admin.site.unregister(Group)  # there are two roles, and no permissions to hand out


class OrganiserFormsConfig(AppConfig):
    """Holds this package's models. The app above is Django's, and so are its migrations."""

    name = "sweepstake.admin"
    label = "organiser_forms"

    def ready(self) -> None:
        from sweepstake.accounts.signals import forgetting

        from .erasing import forget

        forgetting.connect(forget)
