"""Django looks for models here. Each lives with its subject."""

from leaderboards.ratings.models import Rating, RatingChange

__all__ = ["Rating", "RatingChange"]
