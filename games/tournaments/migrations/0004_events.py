from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_feed_rounds_that_share_a_kickoff"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournamentaudit",
            name="data",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name="tournamentaudit",
            name="event",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
    ]
