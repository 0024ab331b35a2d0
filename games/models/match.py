import secrets
import time
from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts import names
from accounts.models import Player
from games.clocks.pace import DAY, Clock
from games.models.known_game import game_unavailable, has_rules, rules_of
from games.models.snapshot import SeatClock, SeatSnapshot, Snapshot, decoded
from games.models.time import Uptime
from games.rules import deal as chance
from games.rules.protocol import AnyRules

_ID_LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(10))


def new_seed() -> str:
    return chance.new_seed().hex()


def bot_name(seat: int) -> str:
    return names.BOTS[seat]


def new_invitation() -> str:
    return secrets.token_urlsafe(12)


class Status(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    SCORING = "scoring"
    FINISHED = "finished"
    ABORTED = "aborted"


UNFINISHED = (Status.OPEN, Status.PLAYING, Status.SCORING)

RESIGNABLE = Q(stand_in=False) | Q(suspended=True) | Q(may_return=True)
"""Seats that their player plays, or could get back from a bot, and so resigns on leaving."""

REAL_PLAY = 3
"""A seat that forfeits before it has made this many moves has left early."""


class Deal(models.Model):
    """A seed that several matches share. They are sealed until it closes."""

    game = models.CharField(max_length=30)
    seed = models.CharField(max_length=64, default=new_seed)
    day = models.DateField(null=True, help_text="For a daily deal, which anyone may try once.")
    closes_at = models.DateTimeField(null=True)
    sealed = models.BooleanField(default=True)
    filling = models.BooleanField(default=False, help_text="More of its tables are to be seated.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "day"], name="one_deal_a_day")]
        indexes = [models.Index(fields=["closes_at"], name="closing", condition=Q(sealed=True))]

    def __str__(self) -> str:
        return f"{self.game} {self.day or self.pk}"


class Job(models.Model):
    """A row on which Celery may have work to do. `games.jobs.claims` hands it to one worker."""

    GRACE = timedelta(seconds=2)
    """How long a queued task may take to begin before the sweep queues another."""

    due_at = models.DateTimeField(null=True, help_text="When a worker should next take it up.")
    due_since = models.DateTimeField(null=True, help_text="Its `due_at`, before that was put off.")
    attempts = models.PositiveSmallIntegerField(default=0, help_text="Claims of its next step.")

    class Meta:
        abstract = True


class Match(Job):
    """One play of a game. Only `games.play.writer` changes it.

    Its job is to be closed while it is open, then its bots' turns, and last its scoring.
    """

    id = models.CharField(primary_key=True, max_length=10, default=new_id)
    game = models.CharField(max_length=30)
    rules_version = models.PositiveSmallIntegerField()
    seat_count = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    seed = models.CharField(max_length=64)
    seed_chosen = models.BooleanField(default=False)
    deal = models.ForeignKey(Deal, models.PROTECT, null=True, related_name="matches")
    sealed = models.BooleanField(default=False, help_text="Others may still play its deal.")
    rated = models.BooleanField()
    opened_rated = models.BooleanField(
        default=False, help_text="Then so is its rematch, even if this one had no real play."
    )
    private = models.BooleanField()
    hints = models.BooleanField(default=False, help_text="It is a practice match.")
    guided = models.BooleanField(default=False, help_text="Its page teaches the game.")
    branched_at = models.PositiveIntegerField(
        null=True, help_text="If it is played on from a replay: how many moves were copied."
    )
    invitation = models.CharField(max_length=16, default=new_invitation)
    by_invitation = models.BooleanField(default=False, help_text="Strangers cannot take a seat.")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="previous")
    league = models.SlugField(default="", db_index=False)
    event = models.SlugField(default="", db_index=False)
    bank = models.FloatField(null=True, help_text="Seconds, or nothing for no clock.")
    increment = models.FloatField(default=0)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    state = models.TextField(default="", help_text="The rules' state as JSON: a cache of the log.")
    changes = models.PositiveIntegerField(default=0)

    begun = models.BooleanField(default=False, help_text="A person has made a move.")
    paused = models.BooleanField(default=False)
    held_at = models.DateTimeField(null=True, help_text="Since when its rules are not installed.")
    finished_by_bots = models.BooleanField(default=False, help_text="It outlasted its deadline.")
    moves_by_deadline = models.PositiveIntegerField(
        default=0, help_text="How many had been made when bots took over to finish it."
    )
    deadline = models.FloatField(null=True, help_text="When a clock next runs out, in site time.")

    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    voided = models.BooleanField(default=False)
    places_ruled = models.BooleanField(default=False, help_text="A ruling has set its places.")
    finish_order = models.BigIntegerField(null=True, unique=True)
    history_position = models.BigIntegerField(
        null=True, unique=True, help_text="Moves to the end of the history with each correction."
    )

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["due_at"], name="matches_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["deadline"], name="ticking", condition=Q(deadline__isnull=False)),
            models.Index(fields=["league", "history_position"], name="history_by_league"),
            models.Index(fields=["event", "history_position"], name="history_by_event"),
            models.Index(fields=["status", "-created_at"], name="tables"),
            models.Index(fields=["game", "history_position"], name="history_by_game"),
            models.Index(fields=["history_position", "finished_at"], name="history_by_time"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(hints=False) | Q(rated=False, deal=None, league="", event=""),
                name="hints_only_in_practice",
            )
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @property
    def rules(self) -> AnyRules:
        return rules_of(self.game, self.rules_version)

    @property
    def has_rules(self) -> bool:
        return has_rules(self.game, self.rules_version)

    def require_rules(self) -> None:
        if not self.has_rules:
            raise game_unavailable()

    @property
    def awaiting(self) -> tuple[int, ...]:
        """The seats that can and must move now."""
        playing = self.status == Status.PLAYING and self.has_rules
        return self.rules.awaiting(self.position) if playing else ()

    @property
    def commitment(self) -> str:
        return chance.commitment(bytes.fromhex(self.seed))

    @property
    def in_competition(self) -> bool:
        return bool(self.league or self.event)

    @property
    def daily(self) -> bool:
        """Whether it is a try at a daily deal that others may still play."""
        return self.sealed and not self.in_competition

    @property
    def position(self) -> Any:
        return decoded(self.state, self.rules.state_type)

    @property
    def clock(self) -> Clock | None:
        return None if self.bank is None else Clock(self.bank, self.increment)

    @property
    def over_days(self) -> bool:
        """Whether its host chose a turn-based clock. Under the default one it may well be live."""
        clock = self.clock
        return bool(clock and clock.turn_based and (self.in_competition or not clock.is_default))

    @cached_property
    def site_time(self) -> float:
        """One moment for all that is done to this copy of the row."""
        return Uptime.site_time()

    def decided_by_bots(self, seats: Iterable["Seat"]) -> bool:
        """Whether its deadline left them over a quarter of the moves, once it has ended."""
        return self.finished_by_bots and 4 * self.moves_by_deadline < 3 * sum(s.turn for s in seats)

    def load_seats(self) -> list["Seat"]:
        return list(self.seats.select_related("player"))

    def snapshot(self, seats: list["Seat"]) -> Snapshot:
        return Snapshot(
            id=self.id,
            game=self.game,
            rules_version=self.rules_version,
            status=str(self.status),
            seq=self.changes - sum(seat.unnoticed for seat in seats),
            seat_count=self.seat_count,
            seats=tuple(seat.snapshot() for seat in seats),
            state=self.state,
            rematch=self.rematch_id,
            sealed=self.sealed,
            daily=self.daily,
            voided=self.voided,
            places_ruled=self.places_ruled,
            finished_by_bots=self.finished_by_bots,
            paused=self.paused,
            clocks=self._clocks(seats),
            taken_at=time.time(),
            invitation=self.invitation if self.private else None,
        )

    def _clocks(self, seats: list["Seat"]) -> tuple[SeatClock, ...] | None:
        if self.bank is None:
            return None
        clocks = [SeatClock(self.bank, False)] * self.seat_count  # An open table has free seats.
        for seat in seats:
            running = seat.running_since is not None
            clocks[seat.number] = SeatClock(seat.remaining(self.site_time), running)
        # Nobody chose the default clock, so it is out of sight until someone has used a day of it.
        unasked = self.clock and self.clock.is_default and not self.in_competition
        if unasked and all(clock.remaining > self.bank - DAY for clock in clocks):
            return None
        return tuple(clocks)


class Seat(models.Model):
    """A taken place in a match. Numbers are provisional until the start."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    bot = models.CharField(max_length=10, default="", help_text="The level of a built-in bot.")
    turn = models.PositiveIntegerField(default=0)
    unnoticed = models.PositiveIntegerField(
        default=0, help_text="Moves that others know nothing of."
    )
    forfeit = models.CharField(max_length=10, default="", help_text="Why it is placed last.")
    stand_in = models.BooleanField(default=False, help_text="A bot moves for its player.")
    may_return = models.BooleanField(default=False)
    suspended = models.BooleanField(default=False, help_text="Its stand-in is only for the while.")
    wants_substitute = models.BooleanField(default=False)

    rated = models.BooleanField(default=True, help_text="If not, the others are rated without it.")
    left_early_at = models.DateTimeField(null=True, help_text="If it forfeited before real play.")
    excused_turn = models.PositiveIntegerField(
        null=True, help_text="Running out on this turn costs no rating: it follows a long pause."
    )

    time_left = models.FloatField(default=0, help_text="When its clock last started or stopped.")
    running_since = models.FloatField(null=True, help_text="In site time.")
    remind_at = models.FloatField(null=True, help_text="In site time. Only if turn-based.")
    away_until = models.DateTimeField(null=True, help_text="The end of its player's holiday.")

    score = models.IntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    earned_place = models.PositiveSmallIntegerField(null=True, help_text="Before any ruling.")
    breakdown = models.JSONField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_occupant_a_seat"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player"),
        ]
        indexes = [
            models.Index(fields=["away_until"], name="away", condition=Q(away_until__isnull=False)),
            models.Index(fields=["suspended"], name="suspended", condition=Q(suspended=True)),
            models.Index(fields=["remind_at"], name="remind", condition=Q(remind_at__isnull=False)),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.username if self.player else bot_name(self.number)

    @property
    def bot_account(self) -> bool:
        return self.player is not None and self.player.is_bot

    @property
    def played_by(self) -> str:
        """The level of the built-in bot that moves for this seat, if one does."""
        return self.bot or ("normal" if self.stand_in else "")

    @property
    def contested(self) -> bool:
        """Whether another seat's rating can rise or fall against this one."""
        return self.rated and not self.left_early_at

    @property
    def may_be_handed_on(self) -> bool:
        """Its holder has asked for that, or has forfeited and not come back."""
        return self.wants_substitute or bool(self.forfeit and self.stand_in)

    def remaining(self, site_time: float) -> float:
        spent = 0 if self.running_since is None else max(0, site_time - self.running_since)
        return max(0, self.time_left - spent)

    def snapshot(self) -> SeatSnapshot:
        return SeatSnapshot(
            number=self.number,
            name=self.name,
            player=self.player_id,
            bot=self.bot or None,
            bot_account=self.bot_account,
            turn=self.turn,
            unnoticed=self.unnoticed,
            forfeit=self.forfeit or None,
            stand_in=self.stand_in,
            may_return=self.may_return,
            away=self.away_until is not None,
            score=self.score,
            place=self.place,
        )


def had_real_play(seats: Iterable[Seat]) -> bool:
    """Whether a person contested the match against someone, without which nobody is rated."""
    contested = [seat for seat in seats if seat.contested]
    return len(contested) > 1 and any(seat.player_id for seat in contested)
