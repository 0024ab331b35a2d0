"""A match's chat becomes a room. The room takes the match's id, so no line is rewritten."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE
AUDIENCES = [("table", "Table"), ("spectators", "Spectators"), ("entrants", "Entrants")]

MAKE_ROOMS = """
INSERT INTO games_room (id, match_id, league, event, latest)
SELECT id, id, '', '', lines FROM games_match WHERE lines > 0
"""
# Nobody knows what was read before there were markers, and old matches should not light up.
MARK_AS_READ = """
INSERT INTO games_readmarker (room_id, player_id, number)
SELECT room.id, seat.player_id, room.latest
FROM games_room room JOIN games_seat seat ON seat.match_id = room.id
WHERE seat.player_id IS NOT NULL
"""


def move_to_room(model: str, link: "models.ForeignKey[Any, Any]") -> list[Any]:
    return [
        migrations.RenameField(model, "room", "audience"),
        migrations.AlterField(
            model, "audience", models.CharField(choices=AUDIENCES, max_length=10)
        ),
        migrations.RenameField(model, "match", "room"),
        migrations.AlterField(model, "room", link),
    ]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_deal_filling"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.CharField(
                        help_text="A match's has the same id.",
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        null=True, on_delete=CASCADE, related_name="room", to="games.match"
                    ),
                ),
                ("league", models.SlugField(db_index=False, default="")),
                ("event", models.SlugField(db_index=False, default="")),
                (
                    "latest",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The last number that a line, or the removal of one, has taken.",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReadMarker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False, on_delete=CASCADE, related_name="+", to="games.room"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                ("number", models.PositiveIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("room", "player"), name="one_marker_a_room")
                ]
            },
        ),
        migrations.RunSQL([MAKE_ROOMS, MARK_AS_READ]),
        migrations.RemoveField("match", "lines"),
        migrations.RemoveConstraint("chatline", "lines_in_order"),
        *move_to_room(
            "chatline",
            models.ForeignKey(
                db_index=False, on_delete=CASCADE, related_name="lines", to="games.room"
            ),
        ),
        *move_to_room(
            "quote", models.ForeignKey(on_delete=CASCADE, related_name="quotes", to="games.room")
        ),
        migrations.AddField(
            "chatline",
            "removed",
            models.BooleanField(default=False, help_text="By an organiser. Staff still see it."),
        ),
        migrations.AddConstraint(
            "chatline", models.UniqueConstraint(fields=("room", "number"), name="lines_in_order")
        ),
        migrations.AlterField(
            "report",
            "source",
            models.CharField(help_text="A room and a line's number, or `profile`.", max_length=30),
        ),
    ]
