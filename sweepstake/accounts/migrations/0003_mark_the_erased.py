from typing import Any

from django.db import migrations


def mark_the_erased(apps: Any, schema_editor: Any) -> None:
    """Erasing used to leave only a line in the account's history.

    An account that was switched on again since is in use, perhaps by the only organiser, so it
    is left as it is.
    """
    database = schema_editor.connection.alias
    people = apps.get_model("accounts", "User").objects.using(database)
    history = apps.get_model("accounts", "AccountAudit").objects.using(database)
    for line in history.filter(text="Erased the name and email.", account__is_active=False):
        people.filter(pk=line.account_id).update(erased_at=line.at)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_erased_at")]

    operations = [migrations.RunPython(mark_the_erased, migrations.RunPython.noop)]
