"""Says which seats count for ratings, and gives every unfinished rated match a clock."""

import time
from typing import Any

import msgspec
from django.db import migrations, models
from django.db.models import Exists, F, OuterRef, Subquery
from django.utils import timezone

from games.models.known_game import has_rules, rules_of

REAL_PLAY, SHORTEST_BANK, WEEK, REMIND_AFTER = 3, 60, 7 * 24 * 3600, 300


def mark_seats(apps: Any, schema_editor: Any) -> None:
    seats, moves = (apps.get_model("games", name).objects for name in ("Seat", "Move"))
    own = moves.filter(match=OuterRef("match"), seat=OuterRef("number"))
    enough = moves.filter(
        match=OuterRef("match"), seat=OuterRef("seat"), turn=REAL_PLAY - 1, id__lt=OuterRef("id")
    )
    early = own.filter(~Exists(enough), turn=None)
    seats.exclude(forfeit="").update(left_early_at=Subquery(early.values("at")[:1]))
    seats.exclude(left_early_at=None).exclude(match__league="", match__event="").update(rated=False)
    seats.filter(match__bank__lt=SHORTEST_BANK).update(rated=False)
    seats.filter(suspended=True, forfeit="").update(rated=False)


def give_clocks(apps: Any, schema_editor: Any) -> None:
    uptime = apps.get_model("games", "Uptime").objects.first()
    site_time = uptime.seen - uptime.lost if uptime else time.time()
    matches, notices = (
        apps.get_model("games", "Match").objects,
        apps.get_model("accounts", "Notice"),
    )
    holidays = apps.get_model("games", "Holiday").objects.filter(
        player=OuterRef("player"), ends_at__gt=timezone.now()
    )
    endless = matches.filter(rated=True, bank=None, status__in=("open", "playing"))
    for match_id in list(endless.values_list("id", flat=True)):
        match, deadline = matches.get(pk=match_id), None
        match.seats.update(time_left=WEEK)
        people = match.seats.filter(player__isnull=False, stand_in=False)
        if match.status == "playing":
            match.seats.update(away_until=Subquery(holidays.values("ends_at")[:1]))
        if match.status == "playing" and has_rules(match.game, match.rules_version):
            rules = rules_of(match.game, match.rules_version)
            awaited = rules.awaiting(msgspec.json.decode(match.state, type=rules.state_type))
            running = {"running_since": site_time, "remind_at": site_time + REMIND_AFTER}
            if people.filter(number__in=awaited, away_until=None).update(**running):
                deadline = site_time + WEEK
        clock = {"bank": WEEK, "increment": WEEK, "deadline": deadline}
        matches.filter(pk=match_id).update(**clock, changes=F("changes") + 1)
        told = {"kind": "clock_added", "facts": {"game": match.game, "seconds": WEEK}}
        notices.objects.bulk_create(
            notices(player_id=seat.player_id, url=f"/matches/{match_id}/", **told)
            for seat in people
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("games", "0002_appearance_forfeited"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="excused_turn",
            field=models.PositiveIntegerField(
                help_text="Running out on this turn costs no rating: it follows a long pause.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="left_early_at",
            field=models.DateTimeField(help_text="If it forfeited before real play.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="rated",
            field=models.BooleanField(
                default=True, help_text="If not, the others are rated without it."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="wants_substitute",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_seats),
        migrations.RunPython(give_clocks),
    ]
