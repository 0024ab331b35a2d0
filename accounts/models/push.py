"""Web Push: players' browsers, and what waits to go to them."""

from django.db import models
from django.utils import timezone

from accounts.models.notifications import Notice
from accounts.models.player import Player, Token

LONGEST_ENDPOINT = 2000


class PushSubscription(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="push_subscriptions")
    token = models.ForeignKey(
        Token, models.CASCADE, null=True, related_name="+", help_text="The one that added it."
    )
    session_mark = models.CharField(
        max_length=32, db_index=True, help_text="Also in the session that added it."
    )
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    service = models.TextField(help_text="The endpoint’s origin.")
    p256dh = models.CharField(max_length=90)
    auth = models.CharField(max_length=24)
    busy_until = models.DateTimeField(
        default=timezone.now, help_text="A worker’s claim, or a wait that its service asked for."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    renewed_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"browser {self.pk} of {self.player}"


class PendingPush(models.Model):
    """One notice for one browser. It is deleted once it is sent, or no longer news."""

    # With a constraint, signing out could fail a round that is just then starting.
    subscription = models.ForeignKey(
        PushSubscription, models.CASCADE, related_name="pending", db_constraint=False
    )
    topic = models.CharField(max_length=20)
    kind = models.CharField(max_length=20)
    facts = models.JSONField(help_text="What `wording` needs, to put this kind into words.")
    url = models.CharField(max_length=200, help_text="A path on this site.")
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="+")
    tag = models.CharField(max_length=200, help_text="A later push with the same replaces it.")
    since = models.DateTimeField(help_text="Whoever has used the site since then has seen it.")
    due_at = models.DateTimeField(db_index=True)
    expires_at = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "pending pushes"

    def __str__(self) -> str:
        return f"push {self.pk}"

    @property
    def player(self) -> Player:
        return self.subscription.player
