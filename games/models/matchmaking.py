from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.clocks.pace import Clock
from games.models.match import Match


class Seek(models.Model):
    """A player's place in the queue of quick play, for one game, number of seats and clock."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="seeks")
    game = models.CharField(max_length=30)
    seats = models.PositiveSmallIntegerField()
    bank = models.FloatField()
    increment = models.FloatField()
    since = models.DateTimeField()
    seen_at = models.DateTimeField(null=True, help_text="When a page that shows it last called.")
    expires_at = models.DateTimeField(null=True, help_text="If turn-based, so it needs no page.")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=Q(seen_at__isnull=False), name="one_seek_on_show"
            ),
            models.UniqueConstraint(
                fields=["game", "seats", "bank", "increment", "player"],
                condition=Q(match=None),
                name="once_in_a_queue",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} seeks {self.game}"

    @property
    def clock(self) -> Clock:
        return Clock(self.bank, self.increment)

    @property
    def terms(self) -> dict[str, object]:
        """What all at a table must agree on."""
        return {name: getattr(self, name) for name in ("game", "seats", "bank", "increment")}


class TableInvitation(models.Model):
    """Kept until the table starts or closes, so that nobody is asked to it twice."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="invited", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="invited_once")]

    def __str__(self) -> str:
        return f"{self.player} to {self.match_id}"
