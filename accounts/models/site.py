"""What a site keeps about itself, in the database so that it travels in a backup."""

import secrets
from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.models.player import Player


def new_secret() -> str:
    return secrets.token_hex(32)


class SigningKey(models.Model):
    """For links that must outlast the secret key. Backups hold it, so it may sign nobody in."""

    purpose = models.CharField(primary_key=True, max_length=20)
    secret = models.CharField(max_length=64, default=new_secret)

    def __str__(self) -> str:
        return self.purpose

    @classmethod
    def of(cls, purpose: str) -> bytes:
        return bytes.fromhex(cls.objects.get_or_create(purpose=purpose)[0].secret)


class Restore(models.Model):
    """One run of `restore`. It tells a later one whether this site is ahead of its backup."""

    at = models.DateTimeField()
    known_until = models.DateTimeField(help_text="Changes to accounts up to then were kept.")

    def __str__(self) -> str:
        return f"restore {self.pk}"


class Backup(models.Model):
    """One of the schedule's backups, for as long as its file is kept, or the last that failed.

    No backup holds these rows, since they speak of one machine's files.
    """

    class Status(models.TextChoices):
        WANTED = "wanted"
        RUNNING = "running"
        GOOD = "good"
        FAILED = "failed"

    status = models.CharField(max_length=10, choices=Status)
    at = models.DateTimeField(default=timezone.now, help_text="When it began.")
    path = models.TextField(default="")
    size = models.BigIntegerField(default=0, help_text="In bytes.")
    cause = models.TextField(default="", help_text="Why it failed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["status"], condition=models.Q(status="wanted"), name="one_backup_wanted"
            )
        ]

    def __str__(self) -> str:
        return f"backup {self.pk}"

    @classmethod
    def age(cls) -> timedelta:
        """That of the last good one. With none, that of the first account: all would be lost."""
        good = cls.objects.filter(status=cls.Status.GOOD).values_list("at", flat=True)
        joined = Player.objects.values_list("date_joined", flat=True)
        now = timezone.now()
        return now - (good.order_by("pk").last() or joined.order_by("pk").first() or now)


class FormSubmission(models.Model):
    """A form that is being handled or just was, so that a repeat of it gets the same response."""

    key = models.CharField(max_length=64, primary_key=True)
    response = models.TextField(blank=True, editable=False)
    """Empty while the form is being handled. Encrypted with a key that only the form gives."""
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Branding(models.Model):
    """The one row of what staff have set. Pages read it from `accounts.branding.brand`."""

    name = models.CharField(max_length=30, default="Plaza")
    logo = models.BinaryField(default=b"", help_text="A PNG of our own making.")
    accent = models.CharField(max_length=7, blank=True)
    operator = models.CharField(max_length=100, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    banner = models.CharField(max_length=300, blank=True)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "branding"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_branding")]

    def __str__(self) -> str:
        return self.name


class PageText(models.Model):
    """Staff's own Markdown for a page such as `/privacy/`, in one language."""

    page = models.CharField(max_length=20)
    language = models.CharField(max_length=20)
    text = models.TextField()
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["page", "language"], name="one_text_a_language")
        ]

    def __str__(self) -> str:
        return f"/{self.page}/ in {self.language}"
