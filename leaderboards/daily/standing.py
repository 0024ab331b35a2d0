"""The all-time standing: each player's mean percentile over the days that have ended."""

from typing import Any

from django.db.models import Avg, Count, F, QuerySet

from leaderboards.daily.models import DailyResult
from leaderboards.ratings.skill import PROVISIONAL_UNTIL


def standing(game: str, board: str, provisional: bool) -> QuerySet[DailyResult, Any]:
    """Rows of `name`, `is_bot`, `mean` and `matches`, best first."""
    results = DailyResult.objects.filter(deal__game=game, board=board)
    players = results.values(name=F("player__username"), is_bot=F("player__is_bot"))
    rows = players.annotate(mean=Avg("percentile"), matches=Count("id"))
    least = 1 if provisional else PROVISIONAL_UNTIL
    return rows.filter(matches__gte=least).order_by("-mean", "-matches", "name")
