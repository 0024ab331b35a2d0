from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Match
from leaderboards.competitions.models import Competition, Entry, Fixture, Stage


class Action(models.TextChoices):
    VOID = "void", _("Void the match")
    RESTORE = "restore", _("Restore the result")
    SET_PLACES = "set-places", _("Set the places")
    ADD_TIME = "add-time", _("Add time")
    SUBSTITUTE = "substitute", _("Seat a substitute")
    ADD_POINTS = "add-points", _("Add or take away points")
    UNDO = "undo", _("Undo a ruling")


ON_THE_RESULT = (Action.VOID, Action.RESTORE, Action.SET_PLACES)


class Ruling(models.Model):
    """A decision about a match, a fixture or an entry. It stands until a later one undoes it.

    It is never changed or deleted. One about a match of a competition names its fixture too.
    """

    match = models.ForeignKey(Match, models.PROTECT, "rulings", null=True)
    fixture = models.ForeignKey(Fixture, models.PROTECT, "rulings", null=True)
    entry = models.ForeignKey(Entry, models.PROTECT, "rulings", null=True)
    competition = models.ForeignKey(Competition, models.PROTECT, "rulings", null=True)
    by = models.ForeignKey(Player, models.PROTECT, related_name="rulings")
    by_staff = models.BooleanField(help_text="As it was then. Only these change ratings.")
    at = models.DateTimeField(auto_now_add=True)
    action = models.CharField(max_length=10, choices=Action)
    reason = models.TextField()

    places = models.JSONField(null=True, help_text="By seat.")
    lifts_void = models.BooleanField(
        default=False, help_text="Any other restoring gives back the places that were earned."
    )
    seat = models.PositiveSmallIntegerField(null=True)
    seconds = models.PositiveIntegerField(null=True)
    player = models.ForeignKey(
        Player, models.PROTECT, "+", null=True, help_text="Who was given the seat, or the time."
    )
    replaced = models.ForeignKey(Player, models.PROTECT, "+", null=True)
    points = models.FloatField(null=True, help_text="Added to the entry's. They may be negative.")
    stage = models.ForeignKey(
        Stage, models.PROTECT, "+", null=True, help_text="That in which the points count."
    )
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undoing")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(match=None, fixture=None, entry=None), name="about_something"
            )
        ]

    def __str__(self) -> str:
        return gettext("Ruling %d") % self.pk

    @property
    def undone(self) -> bool:
        return hasattr(self, "undoing")

    @property
    def may_be_undone(self) -> bool:
        return self.action != Action.UNDO and not self.undone
