from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.boards.registry import BOARDS
from games.clocks.pace import Clock
from games.models import Deal, Match


class Kind(models.TextChoices):
    LEAGUE = "league", _("League")
    EVENT = "event", _("Event")


class Format(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    ROUND_ROBIN = "round-robin", _("Round robin")
    KNOCKOUT = "knockout", _("Knockout")
    SAME_DEAL = "same-deal", _("Same deal")


class Competition(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Open for entries")
        PLAYING = "playing", _("Being played")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    kind = models.CharField(max_length=10, choices=Kind)
    slug = models.SlugField(db_index=False)
    name = models.CharField(max_length=80)
    description = models.TextField(default="", blank=True)
    game = models.CharField(max_length=30)
    seats = models.PositiveSmallIntegerField()
    bank = models.FloatField()
    increment = models.FloatField()
    organisers = models.ManyToManyField(Player, related_name="organised")
    founder = models.ForeignKey(Player, models.PROTECT, related_name="founded")

    cap = models.PositiveIntegerField(null=True, blank=True, help_text="Further entrants wait.")
    check_in = models.BooleanField(default=False, help_text="Only those checked in are paired.")
    time_zone = models.CharField(max_length=64, default="UTC", help_text="That of its schedule.")
    starts_at = models.DateTimeField(null=True, blank=True, help_text="When the next stage begins.")
    warned_of = models.DateTimeField(null=True, blank=True, help_text="The last start foretold.")
    stage_minutes = models.PositiveIntegerField(
        null=True,
        blank=True,
        help_text="From one stage to the next, when bots finish what is left.",
    )

    group_size = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Of a league.")
    format = models.CharField(max_length=12, choices=Format, default="", blank=True)
    rounds = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Of an event.")

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    paused_at = models.DateTimeField(null=True, blank=True)
    paused_by = models.ForeignKey(Player, models.PROTECT, "+", null=True, blank=True)
    held_at = models.DateTimeField(null=True, blank=True, help_text="Since when it lacks rules.")
    demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "slug"], name="one_slug_a_kind")]
        indexes = [
            models.Index(
                fields=["starts_at"], name="starting", condition=Q(starts_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/{self.kind}s/{self.slug}/"

    @property
    def clock(self) -> Clock:
        return Clock(self.bank, self.increment)

    @property
    def in_teams(self) -> bool:
        return BOARDS[self.game].game.cooperative

    @property
    def over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)


class Entry(models.Model):
    """One player's part in a competition. It is never deleted, since results refer to it."""

    class State(models.TextChoices):
        INVITED = "invited", _("Invited")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", _("Entered")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    competition = models.ForeignKey(Competition, models.CASCADE, "entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    state = models.CharField(max_length=10, choices=State)
    checked_in = models.BooleanField(default=False)
    barred = models.BooleanField(default=False, help_text="Removed: only an invitation undoes it.")
    team = models.CharField(max_length=40, default="", blank=True)
    tier = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Where a roster has this newcomer begin."
    )
    joined_at = models.DateTimeField()
    accepted_bank = models.FloatField(
        null=True, blank=True, help_text="Of the clock that they joined under, if it has changed."
    )
    accepted_increment = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["joined_at", "id"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["competition", "player"], name="one_entry_a_player")
        ]

    def __str__(self) -> str:
        return str(self.player)

    def accepts(self, clock: Clock) -> bool:
        """Whether it gives as much time as the clock that they joined under, or last accepted."""
        bank, increment = self.accepted_bank or 0, self.accepted_increment or 0
        return clock.bank >= bank and clock.increment >= increment


class Stage(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, "stages", db_index=False)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField(auto_now_add=True)
    deadline = models.DateTimeField(null=True, blank=True)
    paused_for = models.DurationField(default=timedelta, help_text="By pauses that have ended.")
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "number"], name="started_once"),
            models.UniqueConstraint(
                fields=["competition"], name="one_stage_at_a_time", condition=Q(finished_at=None)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.competition} {self.number}"

    @property
    def status(self) -> str:
        return "finished" if self.finished_at else "playing"

    @property
    def deals(self) -> "models.QuerySet[Deal]":
        return Deal.objects.filter(matches__fixture__stage=self).distinct()


class Fixture(models.Model):
    """A table of a stage, or with no match a bye."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="fixtures")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="fixture")
    lineup = models.JSONField(help_text="Entries' ids by seat. A substitute plays for one of them.")
    division = models.PositiveIntegerField(default=0, help_text="Its number within a season.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.match_id or "bye"
