from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_mark_the_erased")]

    operations = [
        migrations.AddField("user", "reset_issued_at", models.DateTimeField(blank=True, null=True)),
    ]
