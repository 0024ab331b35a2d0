from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models.player import Player


class SignUpInvitation(models.Model):
    """A link that lets people sign up while that takes an invitation. Only its hash is kept."""

    note = models.CharField(max_length=60, help_text="Whom it is for. Only staff read it.")
    digest = models.CharField(max_length=64, unique=True)
    places = models.PositiveIntegerField(help_text="How many accounts it can make.")
    used = models.PositiveIntegerField(default=0)
    made_by = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(used__lte=F("places")), name="within_its_places")
        ]

    def __str__(self) -> str:
        return f"invitation {self.pk}"

    @property
    def expired(self) -> bool:
        return self.expires_at <= timezone.now()

    @property
    def used_up(self) -> bool:
        return self.used >= self.places

    @property
    def backed(self) -> bool:
        """A link works only while its maker is one of the staff."""
        return self.made_by.is_staff and self.made_by.is_active
