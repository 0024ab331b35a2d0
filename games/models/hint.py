from django.db import models
from django.db.models import Q

from games.models.match import Seat


class Hint(models.Model):
    """The latest hint that a seat asked for. Only that seat is ever told of it."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="hint")
    seq = models.PositiveIntegerField(help_text="Of the envelope that it was asked for.")
    asked_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, help_text="Set while a worker owes it.")
    move = models.JSONField(null=True)
    reason = models.TextField(default="")

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="hints_owed", condition=Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"for {self.seat}"
