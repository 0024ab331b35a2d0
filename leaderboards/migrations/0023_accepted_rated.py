from typing import Any

from django.db import migrations, models


def store_terms(apps: Any, editor: Any) -> None:
    entries = apps.get_model("leaderboards", "Entry").objects.using(editor.connection.alias)
    entries.filter(competition__rated=False).update(accepted_rated=False)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0022_bot_ratings")]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="accepted_rated",
            field=models.BooleanField(
                default=True, help_text="Whether its matches were rated when they last joined."
            ),
        ),
        migrations.RunPython(store_terms, migrations.RunPython.noop),
    ]
