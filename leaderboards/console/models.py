from django.db import models

from accounts.models import Player
from leaderboards.competitions.models import Competition


class Announcement(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="announcements")
    by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text[:80]


class Draft(models.Model):
    """The next stage's pairings, as an organiser has edited them."""

    competition = models.OneToOneField(Competition, models.CASCADE, related_name="+")
    basis = models.CharField(max_length=64, help_text="A digest of what it was paired from.")
    lineups = models.JSONField(help_text="Entries' ids, by table and seat.")

    def __str__(self) -> str:
        return str(self.competition)
