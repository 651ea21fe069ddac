import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("source", models.SlugField(blank=True)),
                ("import_zone", models.CharField(blank=True, max_length=64)),
                (
                    "tiebreak",
                    models.CharField(
                        choices=[
                            ("head-to-head", "Head-to-head first (Euros, World Cup 2026)"),
                            ("goal-difference", "Goal difference first (World Cups to 2022)"),
                        ],
                        max_length=20,
                    ),
                ),
                ("places", models.PositiveSmallIntegerField()),
                ("best_thirds", models.PositiveSmallIntegerField()),
                ("rulings", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=12)),
                ("name", models.CharField(max_length=60)),
                ("group", models.CharField(blank=True, max_length=30)),
                ("flag", models.CharField(blank=True, max_length=10)),
                ("former_names", models.JSONField(default=list)),
                ("struck_at", models.DateTimeField(null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teams",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("group", "group"),
                            ("knockout", "knockout"),
                            ("third-place", "third-place"),
                        ],
                        max_length=12,
                    ),
                ),
                ("round", models.CharField(max_length=60)),
                ("kickoff", models.DateTimeField()),
                ("home_slot", models.CharField(blank=True, max_length=200)),
                ("away_slot", models.CharField(blank=True, max_length=200)),
                ("home_score", models.PositiveSmallIntegerField(null=True)),
                ("away_score", models.PositiveSmallIntegerField(null=True)),
                ("home_extra_time", models.PositiveSmallIntegerField(null=True)),
                ("away_extra_time", models.PositiveSmallIntegerField(null=True)),
                ("home_penalties", models.PositiveSmallIntegerField(null=True)),
                ("away_penalties", models.PositiveSmallIntegerField(null=True)),
                ("by_hand", models.BooleanField(default=False)),
                ("unfinished", models.CharField(blank=True, max_length=7)),
                (
                    "away",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tournaments.team",
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tournaments.team",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="TournamentAudit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField()),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audit",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("data", models.BinaryField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(
                fields=("tournament", "code"), name="one_team_per_code"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_match_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("home_score__isnull", True), ("away_score__isnull", True)),
                    models.Q(
                        ("home_score__isnull", False),
                        ("away_score__isnull", False),
                        ("home_score__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="whole_score",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("home_extra_time__isnull", True), ("away_extra_time__isnull", True)),
                    models.Q(
                        ("home_extra_time__isnull", False),
                        ("away_extra_time__isnull", False),
                        ("home_score__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="whole_extra_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("home_penalties__isnull", True), ("away_penalties__isnull", True)),
                    models.Q(
                        ("home_penalties__isnull", False),
                        ("away_penalties__isnull", False),
                        ("home_score__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="whole_penalties",
            ),
        ),
    ]
