"""A player's own mutes and blocks. The other is never told, and no error names a block."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.lib.rate_limits import Limit
from accounts.models import Avoidance, Friendship, Notice, Player

MOST = 1000
CHANGES = Limit("avoidances", 100, 3600)


def mute(player: Player, other: Player) -> None:
    """A block stays a block."""
    _require_room(player, other)
    Avoidance.objects.get_or_create(player=player, other=other)


def block(player: Player, other: Player) -> None:
    """It ends a friendship, and takes whatever either has asked of the other out of the inbox."""
    _require_room(player, other)
    with transaction.atomic():
        lock_both(player, other)
        Avoidance.objects.update_or_create(player=player, other=other, defaults={"blocked": True})
        Friendship.objects.filter(asker__in=(player, other), asked__in=(player, other)).delete()
        Notice.objects.filter(player__in=(player, other), sender__in=(player, other)).delete()


def undo(player: Player, other: Player) -> None:
    player.avoidances.filter(other=other).delete()


def muted_by(reader: int) -> QuerySet[Avoidance, int]:
    return Avoidance.objects.filter(player=reader).values_list("other", flat=True)


def muters_of(speaker: int) -> list[int]:
    return list(Avoidance.objects.filter(other=speaker).values_list("player", flat=True))


def blocks(player: int, other: int) -> bool:
    return Avoidance.objects.filter(player=player, other=other, blocked=True).exists()


def blockers_of(player: int) -> QuerySet[Avoidance, int]:
    return Avoidance.objects.filter(other=player, blocked=True).values_list("player", flat=True)


def blocked_either_way(player: int) -> set[int]:
    involved = Avoidance.objects.filter(Q(player=player) | Q(other=player), blocked=True)
    others = Case(When(player=player, then="other"), default="player")
    return set(involved.values_list(others, flat=True))


def blocks_among(players: Collection[int]) -> set[frozenset[int]]:
    between = Avoidance.objects.filter(player__in=players, other__in=players, blocked=True)
    return {frozenset(pair) for pair in between.values_list("player", "other")}


def require_approachable(asker: Player, other: Player) -> None:
    """Before anything that would put the asker in the other's inbox."""
    if asker == other:
        raise invalid(_("That is you."))
    if blocks(asker.pk, other.pk):
        raise RequestError(
            409, "blocked_by_you", _("You have blocked %s. Undo that first.") % other
        )
    if other.is_guest or not other.is_active or blocks(other.pk, asker.pk):
        raise not_approachable(other)


def not_approachable(other: Player) -> RequestError:
    return RequestError(403, "not_approachable", _("%s cannot be asked.") % other)


def lock_both(one: Player, other: Player) -> None:
    """So that a request and a block that cross take turns."""
    pair = Player.objects.filter(pk__in=(one.pk, other.pk)).order_by("pk")
    list(pair.select_for_update(no_key=True).values_list("pk"))


def _require_room(player: Player, other: Player) -> None:
    if player == other:
        raise invalid(_("That is you."))
    CHANGES.spend(player.pk)
    if player.avoidances.exclude(other=other).count() >= MOST:
        words = _("You can mute or block at most %d players.") % MOST
        raise RequestError(409, "too_many_avoided", words)
