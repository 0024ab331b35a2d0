from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def mark_forfeits(apps: Apps, _editor: object) -> None:
    seats = apps.get_model("games", "Seat").objects.exclude(forfeit="")
    own = seats.filter(
        player=models.OuterRef("player"), match__history_position=models.OuterRef("position")
    )
    apps.get_model("games", "Appearance").objects.filter(models.Exists(own)).update(forfeited=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="appearance",
            name="appearances_by_player",
        ),
        migrations.RemoveIndex(
            model_name="appearance",
            name="appearances_by_match",
        ),
        migrations.AddField(
            model_name="appearance",
            name="forfeited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="appearance",
            index=models.Index(
                fields=[
                    "player",
                    "position",
                    "game",
                    "place",
                    "forfeited",
                    "voided",
                    "finish_order",
                ],
                name="appearances_by_player",
            ),
        ),
        migrations.AddIndex(
            model_name="appearance",
            index=models.Index(
                fields=["position", "player", "place", "forfeited"], name="appearances_by_match"
            ),
        ),
        migrations.RunPython(mark_forfeits, migrations.RunPython.noop),
    ]
