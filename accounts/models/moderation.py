from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models.player import Player


class StaffAct(models.Model):
    """What staff did about a player, and why. `bans.apply` writes them, and none is removed."""

    class Action(models.TextChoices):
        DISMISS = "dismiss", _("Report dismissed")
        HANDLED = "handled", _("Report already handled")
        MUTE = "mute", _("Muted")
        SUSPEND = "suspend", _("Suspended")
        UNMUTE = "unmute", _("Mute lifted")
        REINSTATE = "reinstate", _("Suspension lifted")

    REPORT_ONLY = (Action.DISMISS, Action.HANDLED)
    """These only close a report, and the player is not notified."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="record")
    by = models.ForeignKey(Player, models.PROTECT, related_name="staff_acts")
    action = models.CharField(max_length=10, choices=Action)
    reason = models.TextField()
    at = models.DateTimeField(auto_now_add=True)
    until = models.DateTimeField(null=True, help_text="None if a sanction is for good.")
    in_force = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "action"], condition=Q(in_force=True), name="one_sanction_a_kind"
            )
        ]
        indexes = [models.Index(fields=["until"], name="running_out", condition=Q(in_force=True))]

    def __str__(self) -> str:
        return f"{self.player}: {self.get_action_display()}"

    @property
    def is_sanction(self) -> bool:
        return self.action in (self.Action.MUTE, self.Action.SUSPEND)
