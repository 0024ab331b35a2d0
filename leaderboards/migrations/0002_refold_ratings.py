from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def ask_for_recount(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """`leaderboards.upgrade` does the work, once every later migration is applied too."""
    alias = editor.connection.alias
    if apps.get_model("games", "Match").objects.using(alias).exists():
        apps.get_model("leaderboards", "PendingRecount").objects.using(alias).create(
            release="0.2.0"
        )


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PendingRecount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "release",
                    models.CharField(help_text="The one that changed the rules.", max_length=20),
                ),
            ],
        ),
        migrations.AlterField(
            model_name="rating",
            name="mu",
            field=models.FloatField(default=12.333333333333334),
        ),
        migrations.AlterField(
            model_name="rating",
            name="sigma",
            field=models.FloatField(default=15.0),
        ),
        migrations.RunPython(ask_for_recount, migrations.RunPython.noop),
    ]
