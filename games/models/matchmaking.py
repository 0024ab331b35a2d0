from django.db import models

from accounts.models import Player
from games.models.match import Match


class Seeker(models.Model):
    """Someone in quick play. A player has one search, however many tabs show it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    game = models.CharField(max_length=30)
    pace = models.CharField(max_length=10)
    since = models.DateTimeField()
    seen_at = models.DateTimeField(help_text="When their page last said that they still wait.")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.player} seeks {self.game}"


class TableInvitation(models.Model):
    """Kept until the table starts or closes, so that nobody is asked to it twice."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="invited", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="invited_once")]

    def __str__(self) -> str:
        return f"{self.player} to {self.match_id}"
