"""Django looks for models here. Each lives with its subject."""

from leaderboards.competitions.models import Competition, Entry, Fixture, Stage
from leaderboards.daily.models import DailyResult
from leaderboards.ratings.models import Rating, RatingChange
from leaderboards.rulings.models import Ruling

__all__ = [
    "Competition",
    "DailyResult",
    "Entry",
    "Fixture",
    "Rating",
    "RatingChange",
    "Ruling",
    "Stage",
]
