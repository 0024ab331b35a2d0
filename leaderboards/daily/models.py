from django.db import models

from accounts.models import Player
from games.models import Deal
from leaderboards.ratings.models import Ladder


class DailyResult(models.Model):
    """How one player's team stood among all on the same deal, once its day had ended."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="daily_results")
    board = models.CharField(max_length=10, choices=Ladder)
    percentile = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "player"], name="one_try_a_deal")]

    def __str__(self) -> str:
        return f"{self.player} on {self.deal}"
