from django.db import models

from accounts.models import Player
from games.models import Deal
from leaderboards.ratings.models import Ladder
from leaderboards.ratings.skill import PROVISIONAL_UNTIL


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


class DailyStanding(models.Model):
    """A player's results on one board, summed up as each day ends so that no page scans them."""

    player = models.ForeignKey(Player, models.PROTECT, "daily_standings", db_index=False)
    game = models.CharField(max_length=30)
    board = models.CharField(max_length=10, choices=Ladder)
    mean = models.FloatField(default=0, help_text="Of their percentiles.")
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "board"], name="one_mean_a_board")
        ]
        indexes = [
            models.Index(fields=["game", "board", "-mean", "-matches", "id"], name="daily_ranking")
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.shown}"

    @property
    def shown(self) -> int:
        return int(self.mean + 0.5)

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_UNTIL
