from django.db import models
from django.db.models import Q

from accounts.models import Player


class Totals(models.Model):
    """Sums over the public results of one game, kept up as they come so that no page scans them."""

    player = models.ForeignKey(
        Player,
        models.CASCADE,
        null=True,
        related_name="totals",
        db_index=False,
        help_text="None for all players together.",
    )
    game = models.CharField(max_length=30)
    seats = models.IntegerField(default=0, help_text="How many results are summed.")
    places = models.JSONField(default=dict, help_text="How often each, or each title, was won.")
    points = models.JSONField(default=dict, help_text="By the categories of the game's board.")

    class Meta:
        verbose_name_plural = "totals"
        constraints = [
            models.UniqueConstraint(fields=["player", "game"], name="one_total_a_player"),
            models.UniqueConstraint(
                fields=["game"], condition=Q(player=None), name="one_total_of_the_site"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player or 'everyone'} at {self.game}"

    @property
    def matches(self) -> int:
        """All results. `seats` and `points` leave out those whose score a bot finished."""
        return sum(self.places.values())

    @property
    def finished_by_bots(self) -> int:
        return self.matches - self.seats

    def mean(self, category: str) -> float:
        return float(self.points.get(category, 0) / self.seats)
