from typing import Any

from django.conf import settings
from django.core.management import CommandError

from sweepstake.accounts.actions import note_start

from ... import demo
from . import serve


class Command(serve.Command):
    help = "Serve a demo with games under way, on data that is thrown away when it stops."

    def execute(self, *args: Any, **options: Any) -> Any:
        if not settings.DEMO:  # before anything is migrated
            raise CommandError(
                "Start the demo with `sweepstake demo`, which keeps it off real data."
            )
        return super().execute(*args, **options)

    def prepare(self, own: str, office: str) -> list[str]:
        demo.build()
        note_start(address=office)
        return [
            "This is a demo: everything in it is thrown away when it stops.",
            "",
            f"  Organiser  {demo.ORGANISER}  password {demo.PASSWORD}",
            f"  Player     {demo.PLAYER}     password {demo.PASSWORD}",
            f"  Start at   {own}/games/euro-2020/",
        ]
