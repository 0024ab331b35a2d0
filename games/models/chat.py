from django.db import models

from accounts.models import Player
from games.models.match import Match, bot_name


class Room(models.Model):
    """The chat of a match, a league or an event. It is stored with its first line."""

    id = models.CharField(primary_key=True, max_length=20, help_text="A match's has the same id.")
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="room")
    league = models.SlugField(default="", db_index=False)
    event = models.SlugField(default="", db_index=False)
    latest = models.PositiveIntegerField(
        default=0, help_text="The last number that a line, or the removal of one, has taken."
    )

    def __str__(self) -> str:
        return self.match_id or self.league or self.event

    def get_absolute_url(self) -> str:
        if self.match_id:
            return f"/matches/{self.match_id}/"
        return f"/leagues/{self.league}/chat/" if self.league else f"/events/{self.event}/chat/"


class Audience(models.TextChoices):
    """For whom a line is meant. The API calls it the line's `room`."""

    TABLE = "table"
    SPECTATORS = "spectators"
    ENTRANTS = "entrants"


class ChatLine(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="lines", db_index=False)
    number = models.PositiveIntegerField()
    audience = models.CharField(max_length=10, choices=Audience)
    seat = models.PositiveSmallIntegerField(null=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, help_text="None for a bot.")
    text = models.TextField()
    remark = models.JSONField(null=True, blank=True, help_text="A bot’s, to word for each reader.")
    at = models.DateTimeField(auto_now_add=True)
    removed = models.BooleanField(default=False, help_text="By an organiser. Staff still see it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="lines_in_order")]

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}"

    @property
    def speaker(self) -> str:
        return self.player.username if self.player else bot_name(self.seat or 0)


class ReadMarker(models.Model):
    """How far a player has read in a room."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_marker_a_room")]

    def __str__(self) -> str:
        return f"{self.player} in {self.room_id}"
