"""Opens again each knockout that is stored as finished although its final is void."""

from typing import Any

from django.db import migrations


def reopen(apps: Any, schema_editor: Any) -> None:
    competitions = apps.get_model("leaderboards", "Competition").objects
    for event in competitions.filter(format="knockout", status="finished"):
        last = event.stages.order_by("number").last()
        tables = list(last.fixtures.values_list("match__voided", "lineup")) if last else []
        if [voided for voided, _ in tables] != [True]:
            continue
        if event.entries.filter(pk__in=tables[0][1], state="entered").exists():
            competitions.filter(pk=event.pk).update(status="playing")


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0003_fair_seats")]

    operations = [migrations.RunPython(reopen, migrations.RunPython.noop)]
