import hmac
import re
import secrets
from base64 import b64decode, b64encode
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Token

LONGEST_URL = 500
_SECRET_PREFIX = "whsec_"


def new_secret() -> str:
    return _SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()


def new_message_id() -> str:
    return f"msg_{secrets.token_hex(12)}"


class Topic(models.TextChoices):
    MATCH_FINISHED = "match.finished", _("A match has finished")
    TURN_STARTED = "turn.started", _("It is your turn")
    TABLE_CONFIRMED = "table.confirmed", _("A real table’s result is confirmed")
    ROUND_STARTED = "round.started", _("A round of an event has begun")
    ROUND_FINISHED = "round.finished", _("A round of an event has finished")
    SEASON_STARTED = "season.started", _("A season of a league has begun")
    SEASON_FINISHED = "season.finished", _("A season of a league has finished")
    ANNOUNCEMENT = "announcement", _("Organisers have announced something")
    RULING = "ruling", _("A ruling has been made")


EVENT_TOPICS = {Topic.TABLE_CONFIRMED, Topic.ROUND_STARTED, Topic.ROUND_FINISHED}
LEAGUE_TOPICS = {Topic.SEASON_STARTED, Topic.SEASON_FINISHED}


class Format(models.TextChoices):
    STANDARD = "standard", _("Signed JSON, for a program")
    DISCORD = "discord", _("Discord")


class Hook(models.Model):
    """It follows one league or one event, or with neither whatever its owner takes part in."""

    owner = models.ForeignKey(Player, models.CASCADE, related_name="hooks")
    token = models.ForeignKey(
        Token, models.CASCADE, null=True, related_name="hooks", help_text="The one that added it."
    )
    url = models.CharField(max_length=LONGEST_URL)
    secret = models.CharField(max_length=60, default=new_secret)
    format = models.CharField(max_length=10, choices=Format, default=Format.STANDARD)
    topics = models.JSONField()
    league = models.SlugField(default="")
    event = models.SlugField(default="")
    shared = models.BooleanField(
        default=False, help_text="Added in a console, where any organiser may test or remove it."
    )
    active = models.BooleanField(default=True)
    failing_since = models.DateTimeField(null=True)
    busy_until = models.DateTimeField(null=True, help_text="A worker has it until then at most.")
    resting_until = models.DateTimeField(null=True, help_text="Nothing is sent to it before then.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"hook {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("webhook", args=[self.pk])

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def for_discord(self) -> bool:
        return self.format == Format.DISCORD

    @property
    def shown_url(self) -> str:
        """Whoever has a Discord address can post in its channel, so nobody is shown it again."""
        if not self.for_discord:
            return self.url
        parts, number = urlsplit(self.url), re.search(r"/webhooks/[0-9]+(?=/[^/?])", self.url)
        return f"{parts.scheme}://{parts.netloc}{f'/api{number[0]}' if number else ''}/…"

    def wants(self, topic: str) -> bool:
        """In a channel a result is a result, whether its table was real or not."""
        alike = self.for_discord and topic == Topic.TABLE_CONFIRMED
        return topic in self.topics or (alike and Topic.MATCH_FINISHED in self.topics)

    def signed_headers(self, message_id: str, timestamp: int, body: bytes) -> dict[str, str]:
        """The signature of a message, as the Standard Webhooks specification has it."""
        key = b64decode(self.secret.removeprefix(_SECRET_PREFIX))
        digest = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
        return {
            "webhook-id": message_id,
            "webhook-timestamp": str(timestamp),
            "webhook-signature": f"v1,{b64encode(digest).decode()}",
        }


class Delivery(models.Model):
    """One message for one hook, with how its latest attempt went."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")

    # With a constraint, removing a hook could fail a move that is just then storing a message.
    hook = models.ForeignKey(Hook, models.CASCADE, related_name="deliveries", db_constraint=False)
    message_id = models.CharField(max_length=30, default=new_message_id)
    topic = models.CharField(max_length=20)
    body = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    due_at = models.DateTimeField(null=True, help_text="When it is next tried.")
    attempts = models.PositiveSmallIntegerField(default=0)
    lines_sent = models.PositiveIntegerField(default=0, help_text="Of a long post to Discord.")
    tried_at = models.DateTimeField(null=True)
    http_status = models.PositiveSmallIntegerField(null=True)
    answer = models.TextField(default="", help_text="How the answer began, or why there was none.")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(fields=["due_at"], name="undelivered", condition=Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return self.message_id
