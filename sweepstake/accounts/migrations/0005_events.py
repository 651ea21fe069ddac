from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_reset_issued_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="accountaudit",
            name="data",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name="accountaudit",
            name="event",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
    ]
