from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("housie", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="claim",
            name="valid",
        ),
    ]
