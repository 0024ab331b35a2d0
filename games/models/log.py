from collections.abc import Sequence

import msgspec
from django.db import models

from accounts.models import Player
from games.models.match import Match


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


class FormerSeat(models.Model):
    """Someone who held a seat until a substitute took it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="former_seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="former_seats")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.player} in seat {self.number}"


class HistoryHead(models.Model):
    """One row, with the last position given out in the history."""

    position = models.BigIntegerField(default=0)
    gaps = models.JSONField(default=list, help_text="The positions either side of each restore.")

    def __str__(self) -> str:
        return str(self.position)


class Correction(models.Model):
    """A match's step to the end of the history, by which an export under way still finds it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="corrections")
    left = models.BigIntegerField()
    taken = models.BigIntegerField(unique=True)

    def __str__(self) -> str:
        return f"{self.left} to {self.taken}"


class Retelling(models.Model):
    """A deleted player, whose public matches have yet to come again under the new name."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    up_to = models.BigIntegerField(help_text="The head of the history when the name went.")

    def __str__(self) -> str:
        return f"{self.player} up to {self.up_to}"


class Transcript(models.Model):
    """A finished match's log as ready JSON, since an export has no time to read it move by move.

    It names seats and no people, and no ruling changes play, so it never goes stale.
    """

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    moves = models.TextField(help_text="A finished match's log as JSON: a cache of its moves.")

    def __str__(self) -> str:
        return f"transcript of {self.pk}"

    @staticmethod
    def write_out(match: Match) -> str:
        return msgspec.json.encode(list(match.moves.values("seat", "move", "at"))).decode()

    @classmethod
    def of(cls, matches: Sequence[Match]) -> list[msgspec.Raw]:
        rows = cls.objects.filter(match__in=[match.id for match in matches])
        stored = dict(rows.values_list("match", "moves"))
        return [msgspec.Raw(stored.get(match.id) or cls.write_out(match)) for match in matches]


class Appearance(models.Model):
    """A player in a match of the public history: a narrow copy of a seat, for counting.

    Joining a keen player's thousands of seats to their matches would take too long for a page.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="appearances", db_index=False)
    position = models.BigIntegerField(help_text="That of its match in the history.")
    finish_order = models.BigIntegerField()
    game = models.CharField(max_length=30)
    place = models.PositiveSmallIntegerField(null=True, help_text="None if they were replaced.")
    forfeited = models.BooleanField(default=False)
    voided = models.BooleanField()

    class Meta:
        # Wide enough that no question needs the table itself.
        indexes = [
            models.Index(
                fields=[
                    "player",
                    "position",
                    "game",
                    "place",
                    "forfeited",
                    "voided",
                    "finish_order",
                ],
                name="appearances_by_player",
            ),
            models.Index(
                fields=["position", "player", "place", "forfeited"], name="appearances_by_match"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} at {self.position}"
