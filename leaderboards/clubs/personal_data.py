"""What clubs hold about a player, and taking a deleted player's name out of them."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts import signals
from accounts.models import Player
from accounts.privacy import mentions
from accounts.privacy.registry import PersonalData
from leaderboards.clubs.access import joined_by, led_by
from leaderboards.clubs.models import Circuit, Club, Membership
from leaderboards.competitions import readdressing


@receiver(signals.personal_data_wanted)
def personal_data(**_: Any) -> list[PersonalData]:
    membership = ["club__slug", "club__name", "status", "leader", "since"]
    written = ["slug", "name", "description"]
    return [
        PersonalData(Membership, "player", "clubs", membership, kept="`departures` ends it."),
        PersonalData(Club, "author", "clubs_described", written, kept="It is the members’ too."),
    ]


@receiver(signals.forgetting)
def forget(player: Player, **_: Any) -> None:
    """Anyone can join under any name, and must not reword what a club was called before."""
    own = Club.objects.filter(Q(author=player) | Q(pk__in=led_by(player)))
    theirs = own | joined_by(player)
    named = own | theirs.filter(created_at__gte=player.date_joined)
    circuits = Circuit.objects.filter(club__in=named)
    for club in named:
        _move_if_named(club, Club.objects.all(), player)
    for circuit in circuits.select_related("club"):
        _move_if_named(circuit, circuit.club.circuits.all(), player)
    mentions.erase(player, named, "name")
    mentions.erase(player, circuits, "name")
    mentions.erase(player, theirs, "description")


def _move_if_named(page: Club | Circuit, others: Any, player: Player) -> None:
    if mentions.slug_without(player, page.slug) != page.slug:
        old_url = page.get_absolute_url()
        page.slug = readdressing.free_slug(page.slug, others, player)
        page.save(update_fields=["slug"])
        readdressing.move_links(old_url, page.get_absolute_url())
