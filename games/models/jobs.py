from datetime import timedelta

from django.db import models
from django.db.models import Q

from games.models.match import Deal, Job, Seat


class Hint(Job):
    """The latest hint that a seat asked for. Only that seat ever sees it."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="hint")
    seq = models.PositiveIntegerField(help_text="Of the envelope that it was asked for.")
    asked_at = models.DateTimeField()
    move = models.JSONField(null=True)
    reason = models.TextField(default="")
    remark = models.JSONField(
        null=True, blank=True, help_text="The reason, to word for its reader."
    )

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="hints_due", condition=Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"for {self.seat}"


class Analysis(Job):
    """The strong bot's verdicts on one seat's decisions, stored as they are reached."""

    GRACE = timedelta(seconds=30)

    class Status(models.TextChoices):
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="analysis")
    status = models.CharField(max_length=10, choices=Status, default=Status.WORKING)
    positions = models.JSONField(help_text="Where in the log the seat had a choice.")
    done = models.PositiveIntegerField(default=0, help_text="How many of those have been judged.")
    decisions = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [
            models.Index(fields=["due_at"], name="analyses_due", condition=Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"Analysis {self.pk}"


class BotRun(Job):
    """The strongest bot's own play of a daily deal or of one seat, to compare people with."""

    GRACE = timedelta(seconds=30)

    deal = models.OneToOneField(Deal, models.CASCADE, null=True, related_name="bot_run")
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, related_name="bot_run")
    game = models.CharField(max_length=30)
    rules_version = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=64)
    options = models.JSONField(default=dict)
    levels = models.JSONField(help_text="The bot in each seat.")
    number = models.PositiveSmallIntegerField(help_text="The seat that is compared.")
    moves = models.JSONField(default=list, help_text="So far, each as a seat and its move.")
    score = models.IntegerField(null=True)
    breakdown = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="bot_runs_due", condition=Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"Bot run {self.pk}"
