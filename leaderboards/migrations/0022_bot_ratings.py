from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

UNTIL_NOW = {"easy": 1430, "normal": 1970, "strong": 2330}


def keep_past_ratings(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """The matches so far were played against the earlier bots, which all games rated alike."""
    alias, rating = editor.connection.alias, apps.get_model("leaderboards", "BotRating")
    played = apps.get_model("games", "Match").objects.using(alias).filter(rated=True)
    rating.objects.using(alias).bulk_create(
        rating(game=game, level=level, since=0, shown=shown)
        for game in played.order_by("game").values_list("game", flat=True).distinct()
        for level, shown in UNTIL_NOW.items()
    )


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0021_private_calendars")]

    operations = [
        migrations.CreateModel(
            name="BotRating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                ("level", models.CharField(max_length=10)),
                (
                    "since",
                    models.BigIntegerField(help_text="The first finish order that it applies to."),
                ),
                ("shown", models.IntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "level", "since"), name="one_bot_rating_at_once"
                    )
                ]
            },
        ),
        migrations.RunPython(keep_past_ratings, migrations.RunPython.noop),
    ]
