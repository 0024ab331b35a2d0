"""What a suspension, closure or deletion does to a player's seats, so that nobody waits for them.

A suspended player gets their seats back afterwards. A closed or deleted one resigns them.
It is all worked out from the database, so the sweep fixes a race or a lost signal.
"""

from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver

from accounts import signals
from accounts.lib.background import do_each
from accounts.lib.errors import RequestError
from accounts.models import Player
from accounts.moderation import restrictions
from games.models import Seat, Status
from games.models.match import RESIGNABLE
from games.play import writer


@receiver(signals.suspension_changed)
def settle_player(player: int, **_: Any) -> None:
    settle(Seat.objects.filter(player=player))


@receiver(signals.leaving)
def leave(player: Player, **_: Any) -> bool:
    """Says whether a deleted player has a seat still, since the sweep will not look again."""
    settle(seats := Seat.objects.filter(player=player))
    return bool(player.deleted_at) and (
        seats.filter(match__status=Status.OPEN).exists() or _resignable(seats).exists()
    )


def settle(seats: QuerySet[Seat]) -> None:
    # Both are read first, or SQLite would walk every match in play to find them.
    unsettled = restrictions.absent().filter(Q(deleted_at=None) | Q(leaving=True))
    absent = dict(unsettled.values_list("pk", "suspended"))
    out = Q(player__in=[player for player, suspended in absent.items() if suspended])
    gone = Q(player__in=[player for player, suspended in absent.items() if not suspended])
    held = list(seats.filter(suspended=True).order_by().values_list("pk", flat=True))
    others = Seat.objects.filter(match=OuterRef("match"), player__isnull=False)
    # A match with only bots and no clock can wait, so it is left as it is.
    pressing = Q(Exists(others.exclude(pk=OuterRef("pk")))) | Q(match__bank__isnull=False)
    playing = seats.filter(match__status=Status.PLAYING)
    # In this order, since a table may fill while they get up from it.
    do_each(_get_up, list(seats.filter(out | gone, match__status=Status.OPEN)))
    do_each(_resign, list(_resignable(seats.filter(gone))))
    do_each(_hand_over, list(playing.filter(out, pressing, stand_in=False)))
    do_each(_hand_back, list(playing.filter(pk__in=held, player__is_active=True)))


def _resignable(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.filter(RESIGNABLE, match__status=Status.PLAYING, match__finished_by_bots=False)


def _resign(seat: Seat) -> None:
    assert seat.player
    with suppress(RequestError):  # It has ended meanwhile.
        writer.resign(seat.match_id, seat.player, leaving=True)


def _get_up(seat: Seat) -> None:
    assert seat.player
    with suppress(RequestError):
        writer.leave(seat.match_id, seat.player)


def _hand_over(seat: Seat) -> None:
    writer.set_suspended(seat.match_id, seat.player_id or 0, True)


def _hand_back(seat: Seat) -> None:
    writer.set_suspended(seat.match_id, seat.player_id or 0, False)
