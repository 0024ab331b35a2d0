"""On how many days in a row a player has finished a game's daily deal."""

from datetime import date
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from games.models import Seat


class Streak(NamedTuple):
    current: int
    """Up to that day, or to the day before while it may yet be played."""
    longest: int


def streak(player: int, game: str, until: date) -> Streak:
    finished = Seat.objects.filter(
        player=player,
        forfeit="",
        stand_in=False,
        match__voided=False,
        match__deal__game=game,
        match__deal__day__lte=until,
        match__finished_at__lte=F("match__deal__closes_at"),
    )
    runs: dict[int, int] = {}
    days = finished.values_list("match__deal__day", flat=True)
    for day in sorted(each.toordinal() for each in days if each):
        runs[day] = runs.get(day - 1, 0) + 1
    last = until.toordinal()
    pending = runs.get(last - 1, 0) if until >= timezone.now().date() else 0
    return Streak(runs.get(last, pending), max(runs.values(), default=0))
