import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import Player
from games.rules import deal as chance
from games.rules.protocol import AnyRules
from games.rules.registry import GAMES
from games.snapshot import SeatSnapshot, Snapshot

_ID_LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"
_BOT_NAMES = ("Brick", "Gable", "Spire", "Cobble", "Lintel", "Dormer", "Plinth")


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(10))


def new_seed() -> str:
    return chance.new_seed().hex()


def bot_name(seat: int) -> str:
    return f"Bot {_BOT_NAMES[seat]}"


def new_invitation() -> str:
    return secrets.token_urlsafe(12)


class Status(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    SCORING = "scoring"
    FINISHED = "finished"
    ABORTED = "aborted"


UNFINISHED = (Status.OPEN, Status.PLAYING, Status.SCORING)


class Deal(models.Model):
    """A seed that several matches share. They are sealed until it closes."""

    game = models.CharField(max_length=30)
    seed = models.CharField(max_length=64, default=new_seed)
    day = models.DateField(null=True, help_text="For a daily deal, which anyone may try once.")
    closes_at = models.DateTimeField(null=True)
    sealed = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "day"], name="one_deal_a_day")]
        indexes = [models.Index(fields=["closes_at"], name="closing", condition=Q(sealed=True))]

    def __str__(self) -> str:
        return f"{self.game} {self.day or self.pk}"


class Match(models.Model):
    """One play of a game. Only `games.play` changes it."""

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
    private = models.BooleanField()
    invitation = models.CharField(max_length=16, default=new_invitation)
    by_invitation = models.BooleanField(default=False, help_text="Strangers cannot take a seat.")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="previous")

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    state = models.TextField(default="", help_text="The rules' state as JSON: a cache of the log.")
    changes = models.PositiveIntegerField(default=0)
    lines = models.PositiveIntegerField(default=0, help_text="How many have been said in its chat.")

    due_at = models.DateTimeField(null=True, help_text="When a worker next owes it something.")
    attempts = models.PositiveSmallIntegerField(default=0, help_text="Bots' turns begun in vain.")

    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    voided = models.BooleanField(default=False)
    finish_order = models.BigIntegerField(null=True, unique=True)
    history_position = models.BigIntegerField(
        null=True, unique=True, help_text="Moves to the end of the history with each correction."
    )

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["due_at"], name="owed", condition=Q(due_at__isnull=False)),
            models.Index(fields=["status", "-created_at"], name="tables"),
            models.Index(fields=["game", "history_position"], name="history_by_game"),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @property
    def rules(self) -> AnyRules:
        return GAMES[self.game].versions[self.rules_version]

    @property
    def commitment(self) -> str:
        return chance.commitment(bytes.fromhex(self.seed))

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
        )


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
    forfeit = models.CharField(max_length=10, default="")
    score = models.IntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    breakdown = models.JSONField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_occupant_a_seat"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player"),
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
        return self.bot or ("normal" if self.forfeit else "")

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
            score=self.score,
            place=self.place,
        )


class Move(models.Model):
    """One line of a match's log, which is read in the order of `id`. A forfeit has no turn."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    seat = models.PositiveSmallIntegerField()
    turn = models.PositiveIntegerField(null=True)
    move = models.JSONField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["match", "seat", "turn"], name="one_move_a_turn")
        ]

    def __str__(self) -> str:
        return f"seat {self.seat}, turn {self.turn}"


class Room(models.TextChoices):
    TABLE = "table"
    SPECTATORS = "spectators"


class ChatLine(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat", db_index=False)
    number = models.PositiveIntegerField()
    room = models.CharField(max_length=10, choices=Room)
    seat = models.PositiveSmallIntegerField(null=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, help_text="None for a bot.")
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="lines_in_order")]

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}"

    @property
    def speaker(self) -> str:
        return self.player.username if self.player else bot_name(self.seat or 0)


class HistoryHead(models.Model):
    """One row, with the last position given out in the history."""

    position = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.position)
