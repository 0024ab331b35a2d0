from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, StaffAct
from games.models.chat import Audience, Room
from games.models.match import bot_name


class Report(models.Model):
    """One player's complaint about another. It is open until it has an outcome."""

    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Insults, threats or hate")
        SPAM = "spam", _("Spam or advertising")
        CHEATING = "cheating", _("Cheating or collusion")
        STALLING = "stalling", _("Stalling or spoiling matches")
        NAME = "name", _("An offensive or misleading name")
        OTHER = "other", _("Something else")

    reporter = models.ForeignKey(Player, models.PROTECT, related_name="reports_made")
    player = models.ForeignKey(Player, models.PROTECT, related_name="reports")
    source = models.CharField(max_length=30, help_text="A room and a line's number, or `profile`.")
    reason = models.CharField(max_length=10, choices=Reason)
    note = models.TextField(blank=True)
    note_once_closed = models.TextField(default="", help_text="Without deleted names, if any.")
    created_at = models.DateTimeField(auto_now_add=True)
    outcome = models.OneToOneField(StaffAct, models.PROTECT, null=True, related_name="report")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "player", "source"],
                condition=Q(outcome=None),
                name="reported_once",
            )
        ]

    def __str__(self) -> str:
        return f"report {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("staff-report", args=[self.pk])


class Quote(models.Model):
    """A line of chat as it stood when a report was made."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="quotes")
    room = models.ForeignKey(Room, models.CASCADE, related_name="quotes")
    audience = models.CharField(max_length=10, choices=Audience)
    seat = models.PositiveSmallIntegerField(null=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, help_text="None for a bot.")
    text = models.TextField()
    text_once_closed = models.TextField(default="", help_text="Without deleted names, if any.")
    at = models.DateTimeField()
    reported = models.BooleanField(default=False, help_text="The others are its context.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"quote {self.pk}"

    @property
    def speaker(self) -> str:
        return self.player.username if self.player else bot_name(self.seat or 0)
