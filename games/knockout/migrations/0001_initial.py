import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Setup",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="knockout",
                        serialize=False,
                        to="core.game",
                    ),
                ),
                ("rows", models.PositiveSmallIntegerField()),
                ("columns", models.PositiveSmallIntegerField()),
                ("late_buy_in", models.BooleanField(default=False)),
                ("snapshot", models.JSONField(default=dict)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="setups",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "knockout bingo game",
                "verbose_name_plural": "knockout bingo games",
            },
        ),
    ]
