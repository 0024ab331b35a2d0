"""The all-time standing: each player's mean percentile over the days that have ended."""

from collections.abc import Collection

from django.db.models import Avg, Count, QuerySet

from leaderboards.daily.models import DailyResult, DailyStanding
from leaderboards.ratings.skill import PROVISIONAL_UNTIL


def standing(game: str, board: str, provisional: bool) -> QuerySet[DailyStanding]:
    """Best first. Of two equal means, that of more days ranks higher, and then the older."""
    least = 1 if provisional else PROVISIONAL_UNTIL
    rows = DailyStanding.objects.filter(game=game, board=board, matches__gte=least)
    return rows.select_related("player").order_by("-mean", "-matches", "id")


def recount(game: str, board: str, players: Collection[int]) -> None:
    """Recomputes these players' means, in the transaction that changed their results."""
    rows = [DailyStanding(game=game, board=board, player_id=player) for player in sorted(players)]
    DailyStanding.objects.bulk_create(rows, ignore_conflicts=True)
    # Locked before results are read, since a ruling may be ranking another day just now.
    own = DailyStanding.objects.filter(game=game, board=board, player__in=players)
    list(own.select_for_update().order_by("pk").values_list("pk"))
    results = DailyResult.objects.filter(deal__game=game, board=board, player__in=players)
    sums = results.values_list("player").annotate(Avg("percentile"), Count("id"))
    counted = {player: (mean, matches) for player, mean, matches in sums}
    for row in rows:
        row.mean, row.matches = counted.get(row.player_id, (0, 0))
    DailyStanding.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["player", "game", "board"],
        update_fields=["mean", "matches"],
    )
