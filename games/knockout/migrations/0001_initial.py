import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Chances",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="chances",
                        serialize=False,
                        to="core.game",
                    ),
                ),
                ("entry", models.PositiveIntegerField(default=0)),
                ("results", models.CharField(blank=True, max_length=64)),
                ("chances", models.JSONField(default=dict)),
                ("previous", models.JSONField(default=dict)),
                ("hanging", models.JSONField(default=dict)),
                ("exact", models.BooleanField(default=False)),
                ("complete", models.BooleanField(default=False)),
                ("claimed_entry", models.PositiveIntegerField(default=0)),
                ("claimed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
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
