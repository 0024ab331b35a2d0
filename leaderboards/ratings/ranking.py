"""Who stands where."""

from django.db.models import QuerySet

from leaderboards.ratings.models import Rating
from leaderboards.ratings.skill import PROVISIONAL_UNTIL, SETTLED_SIGMA


def ranking(game: str, board: str, provisional: bool) -> QuerySet[Rating]:
    """Best first. Of two equal ratings, the older ranks higher."""
    ratings = Rating.objects.filter(game=game, board=board, matches__gte=1)
    if not provisional:
        ratings = ratings.filter(matches__gte=PROVISIONAL_UNTIL, sigma__lte=SETTLED_SIGMA)
    return ratings.select_related("player").order_by("-shown", "id")
