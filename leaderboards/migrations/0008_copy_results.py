"""Gives each fixture its match's public result, and each ruling its fixture."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

BATCH = 200
"""How many fixtures are in memory at a time."""


def copy_results(apps: Any, schema_editor: Any) -> None:
    fixtures = apps.get_model("leaderboards", "Fixture").objects
    for stage in apps.get_model("leaderboards", "Stage").objects.iterator():
        own = fixtures.filter(stage=stage).select_related("match").defer("match__state")
        done = last = 0
        while batch := list(own.filter(pk__gt=last).order_by("pk")[:BATCH]):
            _copy_batch(apps, batch, done + 1, ended=stage.finished_at is not None)
            done, last = done + len(batch), batch[-1].pk
    of_match = fixtures.filter(match=OuterRef("match")).values("pk")
    apps.get_model("leaderboards", "Ruling").objects.update(fixture=Subquery(of_match))


def _copy_batch(apps: Any, batch: list[Any], first: int, ended: bool) -> None:
    """Byes are counted too, so that each table keeps the number that its event showed."""
    seat_model = apps.get_model("leaderboards", "FixtureSeat")
    seats = apps.get_model("games", "Seat").objects.filter(match__fixture__in=batch)
    results = defaultdict(list)
    for match, score, place, forfeit in seats.order_by("number").values_list(
        "match", "score", "place", "forfeit"
    ):
        results[match].append({"score": score, "place": place, "forfeit": bool(forfeit)})
    rows = []
    for number, fixture in enumerate(batch, first):
        by_seat: list[dict[str, Any]] = [{}] * len(fixture.lineup)
        if not (match := fixture.match):
            fixture.status = "bye"
        else:
            fixture.number, fixture.deal = number, match.deal_id
        if match and (ended or not match.sealed):
            statuses = {"finished": "counted", "aborted": "aborted"}
            fixture.status = "voided" if match.voided else statuses.get(match.status, "playing")
            if match.status == "finished":
                by_seat, fixture.places_ruled = results[match.pk], match.places_ruled
        rows += [
            seat_model(fixture=fixture, seat=seat, entry_id=entry, **by_seat[seat])
            for seat, entry in enumerate(fixture.lineup)
        ]
    seat_model.objects.bulk_create(rows)
    changed = ["status", "number", "deal", "places_ruled"]
    apps.get_model("leaderboards", "Fixture").objects.bulk_update(batch, changed)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0007_fixture_seats")]

    operations = [migrations.RunPython(copy_results)]
