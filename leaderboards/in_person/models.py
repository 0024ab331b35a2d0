from django.db import models
from django.utils.translation import gettext

from accounts.models import Player
from leaderboards.competitions.models import Fixture


class TableReport(models.Model):
    """One thing that was said of a real table's result. It is never changed or deleted.

    `in_person.tables` works out what a table's reports come to.
    """

    class Action(models.TextChoices):
        RESULT = "result"
        CONFIRM = "confirm"
        DISPUTE = "dispute"

    fixture = models.ForeignKey(Fixture, models.CASCADE, "reports")
    action = models.CharField(max_length=10, choices=Action)
    results = models.JSONField(
        default=list, help_text="Each seat's score, place and forfeit. A dispute has none."
    )
    by = models.ForeignKey(Player, models.PROTECT, "+", null=True, help_text="Null by the slip.")
    browser = models.CharField(max_length=32, default="", help_text="Tells a slip's users apart.")
    seat = models.PositiveSmallIntegerField(null=True, help_text="Its sender's, if they have one.")
    by_organiser = models.BooleanField(default=False)
    digest = models.CharField(max_length=64, default="", help_text="Tells a repeated request.")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return gettext("Report %d") % self.pk

    @property
    def sender(self) -> int | str:
        return self.by_id or self.browser

    @property
    def own_table(self) -> bool:
        return self.by_organiser and self.seat is not None
