import re

from django.apps.registry import Apps
from django.db import migrations

# What Babel 2.19 gave when these prices were stored. Every other currency had two.
DIGITS = {
    0: "ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK LBP LUF MGA MGF MMK MRO PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK ZWD",
    3: "BHD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}


def fill_in(apps: Apps, schema_editor: object) -> None:
    Game, Purchase = apps.get_model("core", "Game"), apps.get_model("core", "Purchase")
    for digits, codes in DIGITS.items():
        Game.objects.filter(currency__in=codes.split()).update(currency_digits=digits)

    for game in Game.objects.exclude(started_at=None):
        for text in game.audit.filter(at__gte=game.started_at).values_list("text", flat=True):
            if found := re.fullmatch(r"Marked player (\d+) as (not )?paid\.", text):
                purchase = Purchase.objects.filter(player__game=game, player__number=found[1])
                purchase.update(paid_in_play=True)

    apps.get_model("core", "Order").objects.exclude(user__erased_at=None).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_digits_voids_and_outside_number"),
        ("accounts", "0003_mark_the_erased"),
    ]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
