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
    is_guest = models.BooleanField(default=False, help_text="Plays bots, and has not signed up.")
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
