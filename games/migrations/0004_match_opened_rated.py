from django.apps.registry import Apps
from django.db import migrations, models


def mark_rated(apps: Apps, _editor: object) -> None:
    apps.get_model("games", "Match").objects.filter(rated=True).update(opened_rated=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_fair_seats")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="opened_rated",
            field=models.BooleanField(
                default=False,
                help_text="Then so is its rematch, even if this one had no real play.",
            ),
        ),
        migrations.RunPython(mark_rated, migrations.RunPython.noop),
    ]
