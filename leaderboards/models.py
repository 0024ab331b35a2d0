"""Django looks for models here. Each lives with its subject."""

from leaderboards.daily.models import DailyResult
from leaderboards.ratings.models import Rating, RatingChange

__all__ = ["DailyResult", "Rating", "RatingChange"]
