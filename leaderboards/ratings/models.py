from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Match
from leaderboards.ratings.skill import NEWCOMER, Skill, is_provisional


class Ladder(models.TextChoices):
    """The two boards of a game."""

    PLAYERS = "players", _("Among people")
    BOTS = "bots", _("With bots")


class Rating(models.Model):
    player = models.ForeignKey(Player, models.PROTECT, related_name="ratings", db_index=False)
    game = models.CharField(max_length=30)
    board = models.CharField(max_length=10, choices=Ladder)
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    shown = models.IntegerField(default=NEWCOMER.shown)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "board"], name="one_rating_a_board")
        ]
        indexes = [models.Index(fields=["game", "board", "-shown", "id"], name="ranking")]

    def __str__(self) -> str:
        return f"{self.player}: {self.shown}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def provisional(self) -> bool:
        return is_provisional(self.matches, self.sigma)


class RatingChange(models.Model):
    """What one match did to one rating. It keeps the skill it left, for folding on from there."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="rating_changes", db_index=False)
    seat = models.PositiveSmallIntegerField()
    finish_order = models.BigIntegerField(default=0, help_text="That of its match.")
    before = models.IntegerField()
    after = models.IntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    matches = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="rated_once")]
        indexes = [models.Index(fields=["rating", "finish_order"], name="steps_in_order")]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"

    @property
    def provisional(self) -> bool:
        return is_provisional(self.matches, self.sigma)


class BotRating(models.Model):
    """The fixed rating of a built-in level, from a point in the history on."""

    game = models.CharField(max_length=30)
    level = models.CharField(max_length=10)
    since = models.BigIntegerField(help_text="The first finish order that it applies to.")
    shown = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "level", "since"], name="one_bot_rating_at_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game}, {self.level}: {self.shown}"


class PendingRecount(models.Model):
    """A note that figures made from results are out of date.

    A migration's has no game and covers everything: see `upgrade`. A ruling's covers one game's
    ratings from a match on: see `fold.refold_run`.
    """

    release = models.CharField(
        max_length=20, blank=True, help_text="The one that changed the rules."
    )
    game = models.CharField(max_length=30, blank=True, help_text="That of a ruling.")
    finish_order = models.BigIntegerField(default=0, help_text="That of the next match to refold.")

    def __str__(self) -> str:
        return f"{self.game} from {self.finish_order}" if self.game else self.release
