"""Whether a seat is rated moves from rulings to the seat, and entries keep their clock."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def unrate_seats(apps: Any, schema_editor: Any) -> None:
    rulings = apps.get_model("leaderboards", "Ruling").objects.filter(unrates_seat=True)
    seats = apps.get_model("games", "Seat").objects
    for match, number in rulings.values_list("match", "seat"):
        seats.filter(match=match, number=number).update(rated=False)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_fair_seats"),
        ("leaderboards", "0002_refold_ratings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(unrate_seats),
        migrations.RemoveField(
            model_name="ruling",
            name="unrates_seat",
        ),
        migrations.AddField(
            model_name="competition",
            name="paused_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="accepted_bank",
            field=models.FloatField(
                blank=True,
                help_text="Of the clock that they joined under, if it has changed.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="accepted_increment",
            field=models.FloatField(blank=True, null=True),
        ),
    ]
