from django.db import models
from django.db.models import Q

from games.models.match import Seat


class Analysis(models.Model):
    """The strong bot's verdicts on one seat's decisions, stored as they are reached."""

    class Status(models.TextChoices):
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="analysis")
    status = models.CharField(max_length=10, choices=Status, default=Status.WORKING)
    positions = models.JSONField(help_text="Where in the log the seat had a choice.")
    done = models.PositiveIntegerField(default=0, help_text="How many of those have been judged.")
    decisions = models.JSONField(default=list)
    due_at = models.DateTimeField(null=True, help_text="When a worker next owes it a step.")
    attempts = models.PositiveSmallIntegerField(default=0, help_text="At the next step.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [
            models.Index(fields=["due_at"], name="analysis_owed", condition=Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"Analysis {self.pk}"
