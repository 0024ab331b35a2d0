from django.db import models

from accounts.models.player import Player


class Notice(models.Model):
    """A line in a player's inbox. `inbox.notify` writes them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices", db_index=False)
    sender = models.ForeignKey(
        Player,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="A block takes it back.",
    )
    kind = models.CharField(max_length=20)
    facts = models.JSONField(help_text="What `wording` needs, to put this kind into words.")
    url = models.CharField(max_length=200, help_text="A path on this site.")
    accept_url = models.CharField(max_length=200, default="", help_text="Takes a POST.")
    decline_url = models.CharField(max_length=200, default="", help_text="Takes a POST.")
    created_at = models.DateTimeField(auto_now_add=True)
    read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["player", "read", "-id"], name="inbox")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.player}"
