import secrets
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


def new_key() -> str:
    return secrets.token_urlsafe(12)


class Joining(models.TextChoices):
    OPEN = "open", _("Anyone can join")
    APPROVAL = "approval", _("A leader approves each request")
    INVITATION = "invitation", _("By invitation only")


class Club(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=80)
    description = models.TextField(default="", blank=True)
    joining = models.CharField(max_length=10, choices=Joining, default=Joining.OPEN)
    invitation = models.CharField(max_length=32, default=new_key, help_text="The key in its link.")
    author = models.ForeignKey(
        Player,
        models.PROTECT,
        "+",
        null=True,
        blank=True,
        help_text="Who last wrote its name or description, and so answers for them.",
    )
    demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.slug}/"

    @property
    def invitation_url(self) -> str:
        return f"{self.get_absolute_url()}?invitation={self.invitation}"

    @cached_property
    def member_count(self) -> int:
        return self.members.count()

    @property
    def members(self) -> "models.QuerySet[Player]":
        return Player.objects.filter(
            memberships__club=self, memberships__status=Membership.Status.MEMBER
        )

    @property
    def leaders(self) -> "models.QuerySet[Player]":
        return Player.objects.filter(memberships__club=self, memberships__leader=True)

    @cached_property
    def leaderships(self) -> "list[Membership]":
        return list(_leaderships().filter(club=self))

    @staticmethod
    def prefetch_leaders(path: str = "") -> Any:
        """Fills `leaderships` for a whole list of clubs, in one query."""
        return models.Prefetch(f"{path}memberships", _leaderships(), to_attr="leaderships")

    @property
    def leader_names(self) -> list[str]:
        return [each.player.username for each in self.leaderships]


def _leaderships() -> "models.QuerySet[Membership]":
    return Membership.objects.filter(leader=True).select_related("player").order_by("id")


class Membership(models.Model):
    class Status(models.TextChoices):
        INVITED = "invited", _("Invited")
        REQUESTED = "requested", _("Asked to join")
        MEMBER = "member", _("Member")
        REMOVED = "removed", _("Removed")

    club = models.ForeignKey(Club, models.CASCADE, "memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, "memberships")
    status = models.CharField(max_length=10, choices=Status, default=Status.MEMBER)
    leader = models.BooleanField(default=False)
    since = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_player"),
            models.CheckConstraint(
                condition=Q(leader=False) | Q(status="member"), name="a_leader_is_a_member"
            ),
        ]

    def __str__(self) -> str:
        return str(self.player)


class Circuit(models.Model):
    """A table of points over some of a club's events. See `clubs.circuit_standings`."""

    club = models.ForeignKey(Club, models.CASCADE, "circuits", db_index=False)
    slug = models.SlugField(db_index=False)
    name = models.CharField(max_length=80)
    events = models.ManyToManyField("leaderboards.Competition", related_name="circuits", blank=True)
    best_of = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How many of a player's events count. Null counts all."
    )
    points = models.JSONField(
        null=True, blank=True, help_text="By rank in an event. Null takes the event's own points."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "slug"], name="one_slug_a_club")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{self.club.get_absolute_url()}circuits/{self.slug}/"
