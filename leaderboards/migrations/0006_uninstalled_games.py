"""Notes each game that the site has used, in case it is gone before its own facts are stored."""

from typing import Any

from django.db import migrations, models

UNKNOWN_LUCK = 0.0


def note_games(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects
    competitions = apps.get_model("leaderboards", "Competition").objects
    used = {*matches.values_list("game", "seat_count").distinct()}
    used |= {*competitions.values_list("game", "seats").distinct()}
    for slug in {game for game, _seats in used}:
        seats = [count for game, count in used if game == slug]
        own = matches.filter(game=slug)
        in_teams = competitions.filter(game=slug, entries__team__gt="").exists()
        # Only a co-operative game has teams or a daily deal, or places every seat first.
        ranked = own.filter(models.Q(rated=True) | models.Q(seats__place__gt=1)).exists()
        together = in_teams or own.filter(deal__day__isnull=False).exists()
        together = together or (not ranked and own.filter(status="finished").exists())
        facts = {"min_seats": min(seats), "max_seats": max(seats), "usual_seats": max(seats)}
        facts |= {"title": slug, "luck": None if together else UNKNOWN_LUCK}
        apps.get_model("games", "KnownGame").objects.get_or_create(slug=slug, defaults=facts)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_uninstalled_games"),
        ("leaderboards", "0005_calendar_revisions"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="held_at",
            field=models.DateTimeField(
                blank=True, help_text="Since when it lacks rules.", null=True
            ),
        ),
        migrations.RunPython(note_games, migrations.RunPython.noop),
    ]
