from datetime import timedelta

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least

from accounts.models.player import Player


class Friendship(models.Model):
    """A request until it is accepted. Two players have at most one, whoever asked."""

    asker = models.ForeignKey(Player, models.CASCADE, related_name="+")
    asked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("asker", "asked"), Greatest("asker", "asked"), name="one_friendship_a_pair"
            ),
            models.CheckConstraint(condition=~Q(asker=F("asked")), name="friends_are_two"),
        ]

    def __str__(self) -> str:
        return f"{self.asker} and {self.asked}"

    def other_than(self, player: Player) -> Player:
        return self.asked if self.asker_id == player.pk else self.asker


class Avoidance(models.Model):
    """One player's own mute of another. A block is a mute that also keeps them away."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="avoidances", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    blocked = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "other"], name="one_avoidance_a_pair")
        ]

    def __str__(self) -> str:
        return f"{self.player} {'blocks' if self.blocked else 'mutes'} {self.other}"


ONLINE_FOR = timedelta(minutes=3)
"""After a page last reported its reader."""


class Presence(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    seen_at = models.DateTimeField(db_index=True, help_text="When they last used a page.")
    language = models.CharField(max_length=20, help_text="That page’s, and so their mail’s.")

    def __str__(self) -> str:
        return f"presence of {self.player}"
