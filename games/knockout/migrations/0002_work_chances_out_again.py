"""Stored chances timed exits from the groups too late. They are worked out again when missing."""

from typing import Any

from django.db import migrations


def forget(apps: Any, schema_editor: Any) -> None:
    apps.get_model("knockout", "Chances").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("knockout", "0001_initial")]
    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
