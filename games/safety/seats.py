"""Nobody waits for a suspended player, who gets their seats back afterwards.

It is all worked out from the database, so the sweep mends a race or a lost signal.
"""

from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver

from accounts import signals, standing
from accounts.models import StaffAct
from accounts.refusal import Refusal
from accounts.sweeping import do_each
from games import play
from games.models import Seat, Status


@receiver(signals.suspension_changed)
def settle_player(player: int, **_: Any) -> None:
    settle(Seat.objects.filter(player=player))


def settle(seats: QuerySet[Seat]) -> None:
    # Both are read first, or SQLite would walk every match in play to find them.
    barred = standing.in_force(StaffAct.Action.SUSPEND).values_list("player", flat=True)
    out = Q(player__in=list(barred))
    held = list(seats.filter(suspended=True).order_by().values_list("pk", flat=True))
    others = Seat.objects.filter(match=OuterRef("match"), player__isnull=False)
    # A match with only bots and no clock can wait, so it is left as it is.
    pressing = Q(Exists(others.exclude(pk=OuterRef("pk")))) | Q(match__bank__isnull=False)
    playing = seats.filter(match__status=Status.PLAYING)
    # In this order, since a table may fill while they get up from it.
    do_each(_get_up, list(seats.filter(out, match__status=Status.OPEN)))
    do_each(_hand_over, list(playing.filter(out, pressing, stand_in=False)))
    do_each(_hand_back, list(playing.filter(pk__in=held, player__is_active=True)))


def _get_up(seat: Seat) -> None:
    assert seat.player
    with suppress(Refusal):
        play.leave(seat.match_id, seat.player)


def _hand_over(seat: Seat) -> None:
    play.set_suspended(seat.match_id, seat.player_id or 0, True)


def _hand_back(seat: Seat) -> None:
    play.set_suspended(seat.match_id, seat.player_id or 0, False)
