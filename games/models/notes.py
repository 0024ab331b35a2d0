from django.db import models

from accounts.models import Player
from games.models.match import Match


class Note(models.Model):
    """What a player has written about a match, for nobody else to read."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_note_a_match")]

    def __str__(self) -> str:
        return f"{self.player} on {self.match_id}"

    @classmethod
    def text_of(cls, match: str, player: int) -> str:
        own = cls.objects.filter(match=match, player=player)
        return own.values_list("text", flat=True).first() or ""
