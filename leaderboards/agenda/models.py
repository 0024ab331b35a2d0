import secrets

from django.db import models
from django.urls import reverse

from accounts.models import Player


def new_token() -> str:
    return secrets.token_urlsafe(24)


class PrivateCalendar(models.Model):
    """The secret address of a player's calendar. It can do nothing but read that."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return str(self.player)

    @property
    def path(self) -> str:
        return reverse("private-calendar", args=[self.token])
