from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.boards.registry import BOARDS
from games.clocks.pace import Clock
from games.models import Deal, Match
from leaderboards.clubs.models import Club, Membership
from leaderboards.competitions.points import Prizes, as_prizes, usual_prizes

GROUP_SIZE = 7
USUAL_ROUNDS = 3


class Kind(models.TextChoices):
    LEAGUE = "league", _("League")
    EVENT = "event", _("Event")


class Format(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    ROUND_ROBIN = "round-robin", _("Round robin")
    KNOCKOUT = "knockout", _("Knockout")
    SAME_DEAL = "same-deal", _("Same deal")


class Venue(models.TextChoices):
    ONLINE = "online", _("Online")
    IN_PERSON = "in-person", _("In person")


class Admission(models.TextChoices):
    OPEN = "open", _("Anyone")
    MEMBERS = "members", _("Members of the club")
    APPROVAL = "approval", _("Those whom an organiser approves")
    INVITATION = "invitation", _("Only those who are invited")


class Repeat(models.TextChoices):
    WEEKLY = "weekly", _("Every week")
    FORTNIGHTLY = "fortnightly", _("Every two weeks")
    MONTHLY = "monthly", _("Every month")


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
    rules = models.TextField(default="", blank=True, help_text="And prizes, in Markdown.")
    game = models.CharField(max_length=30)
    seats = models.PositiveSmallIntegerField()
    bank = models.FloatField()
    increment = models.FloatField()
    points = models.JSONField(
        null=True, blank=True, help_text="By place at a full table. Null gives the usual ones."
    )
    organisers = models.ManyToManyField(Player, related_name="organised")
    founder = models.ForeignKey(Player, models.PROTECT, related_name="founded")
    club = models.ForeignKey(Club, models.SET_NULL, "competitions", null=True, blank=True)

    entry = models.CharField(max_length=10, choices=Admission, default=Admission.OPEN)
    bot_accounts = models.BooleanField(default=True, help_text="Whether they may enter.")
    rated = models.BooleanField(default=True)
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
    venue = models.CharField(max_length=10, choices=Venue, default=Venue.ONLINE)
    cut = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How many go on from the Swiss rounds to a knockout."
    )

    repeat = models.CharField(max_length=12, choices=Repeat, default="", blank=True)
    series_start = models.DateTimeField(
        null=True, blank=True, help_text="The start that its series takes the day and hour from."
    )
    repeat_due = models.DateTimeField(
        null=True, blank=True, help_text="Its first start, until the next event has been founded."
    )
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="following"
    )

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
            ),
            models.Index(
                fields=["repeat_due"], name="repeating", condition=Q(repeat_due__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/{self.kind}s/{self.slug}/"

    @cached_property
    def appointed(self) -> list[Player]:
        """A list's prefetch fills it, in far less time than it fills `organisers`."""
        return list(self.organisers.order_by("id"))

    @property
    def all_organisers(self) -> "models.QuerySet[Player]":
        """Who runs it: those appointed to `organisers`, and the leaders of its club."""
        appointed = Competition.organisers.through.objects.filter(competition=self)
        ids = appointed.values("player")
        if self.club_id:
            leading = Membership.objects.filter(club=self.club_id, leader=True)
            ids = ids.union(leading.values("player"))
        return Player.objects.filter(pk__in=ids).order_by("id")

    @classmethod
    def run_by(cls, player: Player) -> "models.QuerySet[Competition]":
        """Those that have the player among `all_organisers`."""
        led = player.memberships.filter(leader=True).values("club")
        return cls.objects.filter(Q(pk__in=player.organised.values("pk")) | Q(club__in=led))

    def count_series_from(self, start: datetime | None) -> None:
        """With no start, a series counts from its first round. Nothing is saved."""
        self.series_start = self.repeat_due = start if self.repeat else None

    @property
    def clock(self) -> Clock:
        return Clock(self.bank, self.increment)

    @property
    def in_teams(self) -> bool:
        return BOARDS[self.game].game.cooperative

    @property
    def in_person(self) -> bool:
        """Whether its tables are real, so that no match is made."""
        return self.venue == Venue.IN_PERSON

    @property
    def prizes(self) -> Prizes:
        return as_prizes(self.points) if self.points else usual_prizes(self.full_table)

    @property
    def full_table(self) -> int:
        """How many places earn points: the seats, or in a league of teams a division's teams."""
        if self.kind == Kind.LEAGUE and self.in_teams:
            return self.group_size or GROUP_SIZE
        return self.seats

    @property
    def knockout_after(self) -> int | None:
        """How many rounds come before its knockout rounds, if it has any."""
        if self.cut:
            return self.rounds or USUAL_ROUNDS
        return 0 if self.format == Format.KNOCKOUT else None

    @property
    def seating(self) -> "models.QuerySet[PendingWork]":
        """The work of seating its latest stage, until the last table has begun."""
        return self.pending_work.filter(kind=PendingWork.Kind.SEAT)

    @property
    def over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)


class EntryQuerySet(models.QuerySet["Entry"]):
    def update(self, **fields: Any) -> int:
        return super().update(**fields, revision=F("revision") + 1)

    def joined(self) -> "EntryQuerySet":
        return self.filter(state__in=(Entry.State.ENTERED, Entry.State.WAITING))

    def player_ids(self) -> list[int]:
        """The accounts of those that have one."""
        return list(self.exclude(player=None).values_list("player", flat=True))


class Entry(models.Model):
    """One person's part in a competition. It is never deleted, since results refer to it."""

    class State(models.TextChoices):
        INVITED = "invited", _("Invited")
        REQUESTED = "requested", _("Asks to enter")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", _("Entered")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    competition = models.ForeignKey(Competition, models.CASCADE, "entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, "entries", null=True, blank=True)
    entered_as = models.CharField(
        max_length=80, default="", blank=True, help_text="The name of one who has no account."
    )
    state = models.CharField(max_length=10, choices=State)
    checked_in = models.BooleanField(default=False)
    barred = models.BooleanField(default=False, help_text="Removed: only an invitation undoes it.")
    team = models.CharField(max_length=40, default="", blank=True)
    tier = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Where a roster has this newcomer begin."
    )
    fixed_table = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The real table that they keep in every round."
    )
    joined_at = models.DateTimeField()
    accepted_bank = models.FloatField(
        null=True, blank=True, help_text="Of the clock that they last joined under."
    )
    accepted_increment = models.FloatField(null=True, blank=True)
    accepted_rated = models.BooleanField(
        default=True, help_text="Whether its matches were rated when they last joined."
    )
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every write to it.")

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["joined_at", "id"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["competition", "player"], name="one_entry_a_player"),
            models.CheckConstraint(
                condition=Q(player=None) ^ Q(entered_as=""), name="an_account_or_a_name"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *, update_fields: Any = None, **options: Any) -> None:
        """Its competition must be locked."""
        self.revision += 1
        super().save(update_fields=update_fields and [*update_fields, "revision"], **options)

    @property
    def name(self) -> str:
        """An account's name is never copied, so deleting the account leaves none behind."""
        return self.player.username if self.player else self.entered_as

    def accepts(self, clock: Clock) -> bool:
        """Whether they agreed to rated play, under a clock that gives no more time than this."""
        bank, increment = self.accepted_bank or 0, self.accepted_increment or 0
        return self.accepted_rated and clock.bank >= bank and clock.increment >= increment


class Absence(models.Model):
    """An entrant's word that they will miss a round or a season. See `competitions.absences`."""

    entry = models.ForeignKey(Entry, models.CASCADE, "absences", db_index=False)
    number = models.PositiveIntegerField(help_text="That of the round or season.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["entry", "number"], name="missed_once")]

    def __str__(self) -> str:
        return f"{self.entry} {self.number}"


class Claim(models.Model):
    """An account's request for the results of someone who was entered by name."""

    entry = models.ForeignKey(Entry, models.CASCADE, "claims", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, "claims")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["entry", "player"], name="claimed_once")]

    def __str__(self) -> str:
        return str(self.player)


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
    def running_deadline(self) -> datetime | None:
        """None once it has ended, and while a pause or a hold is putting it back."""
        own = self.competition
        stopped = self.finished_at or own.paused_at or own.held_at or own.over
        return None if stopped else self.deadline

    @property
    def deals(self) -> "models.QuerySet[Deal]":
        return Deal.objects.filter(matches__fixture__stage=self).distinct()


class Fixture(models.Model):
    """A table of a stage, or a bye. See `competitions.fixtures` for its result."""

    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        COUNTED = "counted", _("Counted")
        VOIDED = "voided", _("Voided")
        ABORTED = "aborted", _("Aborted")
        BYE = "bye", _("Bye")

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="fixtures")
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    number = models.PositiveIntegerField(null=True, help_text="Its table's, from 1 in each stage.")
    division = models.PositiveIntegerField(default=0, help_text="Its number within a season.")
    deal = models.PositiveIntegerField(
        null=True, help_text="Tables of a stage that have the same number here play the same cards."
    )
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="fixture")
    places_ruled = models.BooleanField(default=False, help_text="A ruling has set its places.")
    revision = models.PositiveIntegerField(default=0, help_text="How often its result has changed.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="one_fixture_a_table"),
            models.CheckConstraint(
                condition=Q(status="bye", number=None, match=None)
                | ~Q(status="bye") & Q(number__isnull=False),
                name="a_table_or_a_bye",
            ),
        ]

    def __str__(self) -> str:
        return gettext("Table %d") % self.number if self.number else gettext("Bye")


class FixtureSeat(models.Model):
    """An entry's seat at a fixture. A substitute plays for that entry."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, "seats", db_index=False)
    seat = models.PositiveSmallIntegerField(help_text="From 0.")
    entry = models.ForeignKey(Entry, models.CASCADE, "seats")
    score = models.IntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    forfeit = models.BooleanField(default=False)

    class Meta:
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["fixture", "seat"], name="one_entry_a_seat"),
            models.UniqueConstraint(fields=["fixture", "entry"], name="one_seat_an_entry"),
        ]

    def __str__(self) -> str:
        return str(self.entry)


class Draw(models.Model):
    """The field as it stood for the first round. Ratings move on, and seeds must not."""

    competition = models.OneToOneField(Competition, models.CASCADE, related_name="draw")
    entries = models.JSONField(help_text="Entries' ids, the top seed first.")
    cut = models.JSONField(null=True, help_text="The same for those who made the cut.")

    def __str__(self) -> str:
        return str(self.competition)


class Placement(models.Model):
    """Where an entrant plays in one season."""

    stage = models.ForeignKey(Stage, models.CASCADE, "placements", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, "placements")
    tier = models.PositiveSmallIntegerField()
    division = models.PositiveIntegerField(help_text="Its number within the season, from the top.")
    name = models.CharField(max_length=12, help_text="The division's, such as 2B.")
    team = models.CharField(max_length=40, default="", blank=True, help_text="As it was then.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "entry"], name="one_division_a_season")
        ]

    def __str__(self) -> str:
        return f"{self.entry} in {self.name}"


class Announcement(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="announcements")
    by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text[:80]


class Draft(models.Model):
    """The next stage's pairings, as an organiser has edited them."""

    competition = models.OneToOneField(Competition, models.CASCADE, related_name="+")
    basis = models.CharField(max_length=64, help_text="A digest of what it was paired from.")
    lineups = models.JSONField(help_text="Entries' ids, by table and seat.")

    def __str__(self) -> str:
        return str(self.competition)


class PendingWork(models.Model):
    """Work on many tables or entrants that is under way. See `competitions.batches`."""

    class Kind(models.TextChoices):
        SEAT = "seat"
        PAUSE = "pause"
        EXTEND = "extend"
        NOTIFY = "notify"
        CHECK_IN = "check-in"
        INVITE = "invite"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="pending_work")
    kind = models.CharField(max_length=10, choices=Kind)
    done = models.PositiveIntegerField(default=0, help_text="How many of its items.")
    due_at = models.DateTimeField(help_text="When the sweep takes it over.")
    facts = models.JSONField()
    items = models.JSONField()

    class Meta:
        verbose_name_plural = "pending work"

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class CalendarRevision(models.Model):
    """What an event of a calendar last said, so that a change gets a higher `SEQUENCE`."""

    competition = models.ForeignKey(Competition, models.CASCADE, "+", db_index=False)
    uid = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)
    sequence = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["competition", "uid"], name="one_revision_an_event")
        ]

    def __str__(self) -> str:
        return self.uid
