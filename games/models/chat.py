from django.db import models

from accounts.models import Player
from games.models.match import Match, bot_name


class Room(models.TextChoices):
    TABLE = "table"
    SPECTATORS = "spectators"


class ChatLine(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat", db_index=False)
    number = models.PositiveIntegerField()
    room = models.CharField(max_length=10, choices=Room)
    seat = models.PositiveSmallIntegerField(null=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, help_text="None for a bot.")
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="lines_in_order")]

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}"

    @property
    def speaker(self) -> str:
        return self.player.username if self.player else bot_name(self.seat or 0)
