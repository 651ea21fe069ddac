from django.apps.registry import Apps
from django.db import migrations


def forget_false_claims(apps: Apps, schema_editor: object) -> None:
    """They are in no log, so they must never come to count."""
    apps.get_model("housie", "Claim").objects.filter(valid=False).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("housie", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(forget_false_claims),
        migrations.RemoveField(
            model_name="claim",
            name="valid",
        ),
    ]
