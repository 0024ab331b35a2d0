from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.lib import name_keys
from accounts.models.held_name import HeldName

TAKEN = _("That name is taken.")


class NameKey(models.TextField):  # type: ignore[type-arg]
    """Made from the name by the function of its own name, whenever a row is stored, in bulk too."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key: str = getattr(name_keys, self.attname)(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class Player(AbstractUser):
    username = models.CharField(
        _("name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=names.VALIDATORS,
        error_messages={"unique": TAKEN},
    )
    spelling = NameKey(unique=True, blank=True, editable=False)
    look = NameKey(unique=True, blank=True, editable=False)
    is_bot = models.BooleanField(default=False, help_text="A program plays through this account.")
    is_guest = models.BooleanField(default=False, help_text="Plays bots, and has not signed up.")
    time_zone = models.CharField(
        max_length=64, default="", blank=True, help_text="Empty until it is known."
    )
    language = models.CharField(
        max_length=20, default="", blank=True, help_text="Empty leaves it to their browser."
    )
    deleted_at = models.DateTimeField(null=True, blank=True, help_text="Only results remain.")
    leaving = models.BooleanField(default=False, help_text="Its seats and entries await settling.")
    first_name = last_name = None  # type: ignore[assignment]

    class Meta:
        indexes = [
            models.Index(fields=["last_login"], name="guests", condition=Q(is_guest=True)),
            models.Index(fields=["deleted_at"], name="leaving", condition=Q(leaving=True)),
        ]

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def clean(self) -> None:
        super().clean()
        self.require_free(self.username, self.pk)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Django's own, NFKC, would split the Thai vowel AM in two."""
        return names.composed(username)

    @property
    def former_name(self) -> str:
        """What stands in results once the account is deleted. Nobody can choose it."""
        return f"Former player {self.pk}"

    @classmethod
    def named(cls, name: str) -> "models.QuerySet[Player]":
        """The player of that name in any letter case. A guest cannot be found by others."""
        if "\0" in name:
            return cls.objects.none()
        return cls.objects.filter(spelling=name_keys.spelling(name), is_guest=False)

    @classmethod
    def require_free(cls, name: str, own: int | None = None) -> None:
        """The unique keys are what holds. This puts it into words."""
        if cls.named(name).exclude(pk=own or 0).exists():
            raise ValidationError(TAKEN)
        if twin := cls.objects.filter(look=name_keys.look(name)).exclude(pk=own or 0).first():
            raise ValidationError(_("That name looks too much like %s, which is taken.") % twin)
        if HeldName.covers(name):
            raise ValidationError(TAKEN)


class Token(models.Model):
    """A key to the API. Only its hash is kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    scopes = models.JSONField(default=list)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"token {self.pk} of {self.player}"
