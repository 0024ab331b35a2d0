"""The inbox, the queue of mail, and a player's notification settings."""

from datetime import datetime, timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.player import Player


class Notice(models.Model):
    """A line in a player's inbox. `inbox.notify` writes them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices", db_index=False)
    sender = models.ForeignKey(
        Player,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="A block takes it back.",
    )
    kind = models.CharField(max_length=20)
    facts = models.JSONField(help_text="What `wording` needs, to put this kind into words.")
    url = models.CharField(max_length=200, help_text="A path on this site.")
    accept_url = models.CharField(max_length=200, default="", help_text="Takes a POST.")
    decline_url = models.CharField(max_length=200, default="", help_text="Takes a POST.")
    created_at = models.DateTimeField(auto_now_add=True)
    read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["player", "read", "-id"], name="inbox")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.player}"

    @property
    def topic(self) -> str:
        """Empty for a kind that stays in the inbox."""
        return TOPICS.get(self.kind, "")


class NoticeTopic(models.TextChoices):
    """What a player chooses to have pushed or mailed."""

    TURN = "turn", _("It is my turn in a turn-based match")
    CLOCK = "clock", _("My clock is running low in one")
    INVITATION = "invitation", _("I am invited to play, to join or to be friends")
    ROUND = "round", _("A round or season of mine is starting")
    ANNOUNCEMENT = "announcement", _("My organisers announce something")
    STANDING = "standing", _("A mute or suspension of mine has ended")
    WEBHOOK = "webhook", _("A webhook of mine is switched off")
    BACKUP = "backup", _("A backup of the site has failed")

    @classmethod
    def offered_to(cls, player: Player) -> list["NoticeTopic"]:
        return [topic for topic in cls if player.is_staff or topic != cls.BACKUP]


TOPICS = {
    "turn": NoticeTopic.TURN,
    "invitation": NoticeTopic.INVITATION,
    "table_invitation": NoticeTopic.INVITATION,
    "club_invitation": NoticeTopic.INVITATION,
    "admitted": NoticeTopic.INVITATION,
    "approved": NoticeTopic.INVITATION,
    "friend": NoticeTopic.INVITATION,
    "soon": NoticeTopic.ROUND,
    "stage": NoticeTopic.ROUND,
    "clock": NoticeTopic.CLOCK,
    "sanction_ended": NoticeTopic.STANDING,
    "sanction_lifted": NoticeTopic.STANDING,
    "announcement": NoticeTopic.ANNOUNCEMENT,
    "webhook": NoticeTopic.WEBHOOK,
    "webhooks_revoked": NoticeTopic.WEBHOOK,
    "backup_failed": NoticeTopic.BACKUP,
}
"""The kinds of notice that are also pushed and mailed."""


class Preferences(models.Model):
    """A player who has no row has the defaults."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    hide_online = models.BooleanField(default=False)
    sound = models.BooleanField(default=False)
    unwanted_mail = models.JSONField(default=list, help_text="Topics that are switched off.")
    unwanted_push = models.JSONField(default=list, help_text="Topics that are switched off.")
    quiet_from = models.TimeField(null=True, help_text="In the player’s time zone.")
    quiet_until = models.TimeField(null=True)
    mailed_at = models.DateTimeField(null=True, help_text="When a batch was last sent.")
    sending_until = models.DateTimeField(null=True, help_text="A worker’s claim on the next.")

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"preferences of {self.player}"

    @classmethod
    def of(cls, player: int) -> "Preferences":
        return cls.objects.filter(pk=player).first() or cls(player_id=player)

    @classmethod
    def choose(cls, player: int, **choices: object) -> None:
        cls.objects.update_or_create(player_id=player, defaults=choices)

    def quiet_ends(self, now: datetime) -> datetime | None:
        """When the quiet hours end, if it is in them now. `now` is in the player's time zone."""
        start, end, time = self.quiet_from, self.quiet_until, now.time()
        if start is None or end is None:
            return None
        if not (start <= time < end if start < end else time >= start or time < end):
            return None
        today = now.replace(hour=end.hour, minute=end.minute, second=end.second, microsecond=0)
        return today if time < end else today + timedelta(days=1)


class PendingMail(models.Model):
    """One item of a player's next mail. It is deleted once it is sent, or no longer news."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="pending_mail")
    topic = models.CharField(max_length=20, choices=NoticeTopic)
    kind = models.CharField(max_length=20)
    facts = models.JSONField(help_text="What `wording` needs, to put this kind into words.")
    url = models.CharField(max_length=200, help_text="A path on this site.")
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="+")
    urgent = models.BooleanField(default=False, help_text="It cannot wait for the next batch.")
    since = models.DateTimeField(help_text="Whoever has used the site since then has seen it.")
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "pending mail"

    def __str__(self) -> str:
        return f"{self.topic} for {self.player}"
