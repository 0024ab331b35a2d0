from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import names


class Player(AbstractUser):
    username = models.CharField(
        _("name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=names.VALIDATORS,
        error_messages={"unique": _("That name is taken.")},
    )
    is_bot = models.BooleanField(default=False, help_text="A program plays through this account.")
    time_zone = models.CharField(
        max_length=64, default="", blank=True, help_text="Empty until it is known."
    )
    first_name = last_name = None  # type: ignore[assignment]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_name_in_any_case",
                violation_error_message=_("That name is taken."),
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @classmethod
    def named(cls, name: str) -> "models.QuerySet[Player]":
        """The player of that name in any letter case, found through the index."""
        if "\0" in name:
            return cls.objects.none()
        return cls.objects.filter(Exact(Lower("username"), Lower(models.Value(name))))


class Token(models.Model):
    """A key to the API. Only its hash is kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    scopes = models.JSONField(default=list)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"token {self.pk} of {self.player}"


class Notice(models.Model):
    """A line in a player's inbox. `inbox.tell` writes them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=20)
    text = models.TextField()
    url = models.CharField(max_length=200, help_text="A path on this site.")
    accept_url = models.CharField(max_length=200, default="", help_text="Takes a POST.")
    decline_url = models.CharField(max_length=200, default="", help_text="Takes a POST.")
    created_at = models.DateTimeField(auto_now_add=True)
    read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["player", "read", "-id"], name="inbox")]

    def __str__(self) -> str:
        return self.text
