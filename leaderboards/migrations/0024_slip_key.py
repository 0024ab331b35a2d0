from typing import Any

from django.db import migrations


def make_key(apps: Any, editor: Any) -> None:
    """So that every backup has it, also one from before the first slip was printed."""
    keys = apps.get_model("accounts", "SigningKey").objects.using(editor.connection.alias)
    keys.get_or_create(purpose="result slip")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_push"), ("leaderboards", "0023_accepted_rated")]

    operations = [migrations.RunPython(make_key, migrations.RunPython.noop)]
