from django.db import models

from leaderboards.competitions.models import Entry, Stage


class Placement(models.Model):
    """Where an entrant plays in one season."""

    stage = models.ForeignKey(Stage, models.CASCADE, "placements", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, "placements")
    tier = models.PositiveSmallIntegerField()
    division = models.PositiveIntegerField(help_text="Its number within the season, from the top.")
    name = models.CharField(max_length=12, help_text="The division's, such as 2B.")
    team = models.CharField(max_length=40, default="", blank=True, help_text="As it was then.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "entry"], name="one_division_a_season")
        ]

    def __str__(self) -> str:
        return f"{self.entry} in {self.name}"
