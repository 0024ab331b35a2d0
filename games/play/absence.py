"""People who stop playing, by choice or by the clock, and those who come back."""

from datetime import datetime

import msgspec
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from games import clocks
from games.change import Change, locked
from games.models import Move, Seat, Status
from games.play.progress import abort, advance, call_on
from games.rules.replay import Forfeit
from games.snapshot import Snapshot


def resign(match_id: str, player: Player) -> Snapshot:
    """The seat is placed last, and a bot finishes for it."""
    with locked(match_id) as change:
        seat = change.own_seat(player.pk)
        if seat.stand_in:
            return change.snapshot()
        if change.match.status != Status.PLAYING:
            raise Refusal(409, "not_playing", _("You can resign only while a match is played."))
        _forfeit(seat, "resigned")
        return advance(change, change.match.position)


def time_out(match_id: str) -> None:
    with locked(match_id) as change:
        call_time(change)


def call_time(change: Change) -> bool:
    """Forfeits the seats whose time is up, and says whether there were any."""
    if not (late := clocks.out_of_time(change)):
        return False
    change.give_up_unless_locked()
    for seat in late:
        _forfeit(seat, "timeout")
    if not change.match.begun and all(seat.forfeit == "timeout" for seat in change.seats):
        abort(change)  # Nobody came.
    else:
        advance(change, change.match.position)
    return True


def come_back(match_id: str, player: Player) -> Snapshot:
    """Only once, so that nobody holds a table up again and again. The seat is still placed last."""
    with locked(match_id) as change:
        match, seat = change.match, change.own_seat(player.pk)
        if not seat.stand_in:
            return change.snapshot()
        if not seat.may_return or match.status != Status.PLAYING or match.finished_by_bots:
            words = _("A seat is taken back only once, after its time ran out, and during play.")
            raise Refusal(409, "cannot_return", words)
        seat.stand_in, seat.may_return = False, False
        seat.save(update_fields=["stand_in", "may_return"])
        clocks.give(match, seat, (match.bank or 0) / 2)
        return advance(change, match.position)


def set_away(match_id: str, player_id: int, until: datetime | None) -> None:
    with locked(match_id) as change:
        match, seat = change.match, change.seat_of(player_id)
        if seat and seat.away_until != until and match.clock and match.clock.turn_based:
            seat.away_until = until
            seat.save(update_fields=["away_until"])
            if match.status == Status.PLAYING:
                advance(change, match.position)


def set_suspended(match_id: str, player_id: int, suspended: bool) -> None:
    """A bot minds the seat, with its clock stopped and no forfeit."""
    with locked(match_id) as change:
        match, seat = change.match, change.seat_of(player_id)
        if not seat or match.status != Status.PLAYING or match.finished_by_bots:
            return
        if (seat.stand_in and not seat.suspended) or seat.suspended == suspended:
            return
        seat.stand_in = seat.suspended = suspended
        seat.save(update_fields=["stand_in", "suspended"])
        call_on(change, {seat.number} & {*match.rules.awaiting(match.position)})
        advance(change, match.position)


def _forfeit(seat: Seat, reason: str) -> None:
    seat.stand_in, seat.may_return = True, reason == "timeout" and not seat.forfeit
    if not seat.forfeit:
        seat.forfeit = reason
        entry = msgspec.to_builtins(Forfeit(reason))
        Move.objects.create(match_id=seat.match_id, seat=seat.number, move=entry)
    seat.save(update_fields=["forfeit", "stand_in", "may_return"])
