from django.db import models

from games.models import Match
from leaderboards.ratings.models import Ladder


class GameStatistics(models.Model):
    """Sums over one game's public matches, up to a position in the history."""

    game = models.CharField(primary_key=True, max_length=30)
    position = models.BigIntegerField(default=0)
    signature = models.CharField(
        max_length=64, default="", help_text="Of what is summed. When it changes, a count restarts."
    )
    count = models.PositiveIntegerField(default=0, help_text="Which count this is, from 1.")
    sums = models.JSONField(default=dict, help_text="By board, table size, figure and row.")

    class Meta:
        verbose_name_plural = "game statistics"

    def __str__(self) -> str:
        return self.game


class CountedMatch(models.Model):
    """How a match went into the sums, so that it can be taken out again after a ruling."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    count = models.PositiveIntegerField(help_text="A row of an earlier count means nothing.")
    board = models.CharField(max_length=10, choices=Ladder)
    places = models.JSONField(help_text="By seat. Empty if it was voided, and so left out.")

    class Meta:
        verbose_name_plural = "counted matches"

    def __str__(self) -> str:
        return str(self.pk)
