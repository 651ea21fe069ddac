from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_name_a_prize"),
    ]

    operations = [
        migrations.AddField(
            model_name="gameaudit",
            name="data",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name="gameaudit",
            name="event",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
    ]
