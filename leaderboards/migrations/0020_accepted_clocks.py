from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def store_clocks(apps: Any, _editor: Any) -> None:
    """An entry with none has joined under the clock that its competition has now."""
    own = apps.get_model("leaderboards", "Competition").objects.filter(pk=OuterRef("competition"))
    apps.get_model("leaderboards", "Entry").objects.filter(accepted_bank=None).update(
        accepted_bank=Subquery(own.values("bank")),
        accepted_increment=Subquery(own.values("increment")),
    )


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0019_absences")]

    operations = [migrations.RunPython(store_clocks, migrations.RunPython.noop)]
