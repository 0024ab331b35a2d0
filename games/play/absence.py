"""People who stop playing, and those who come back."""

from datetime import datetime

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.models import Player
from games.clocks import timers
from games.models import REAL_PLAY, Match, Move, Seat, Status
from games.models.snapshot import Snapshot
from games.play.progress import abort, advance, begin_turns, reconsider
from games.play.store.transaction import Change, locked
from games.rules.replay import Forfeit


def resign(
    match_id: str, player: Player, withdrawn: bool = False, leaving: bool = False
) -> Snapshot:
    """The seat is placed last, and a bot finishes for it. `withdrawn` means by an organiser.

    One who is `leaving` a competition or the site cannot wait for rules that are not installed.
    """
    with locked(match_id) as change:
        match, seat = change.match, change.own_seat(player.pk)
        if not leaving:
            match.require_rules()
        playing = match.status == Status.PLAYING and not match.finished_by_bots
        if seat.stand_in and not (playing and (seat.suspended or seat.may_return)):
            return change.snapshot()
        if not playing:
            raise RequestError(
                409, "not_playing", _("You can resign only while a match is played.")
            )
        forfeit(match, seat, "withdrawn" if withdrawn else "resigned")
        return go_on_or_abort(change)


def come_back(match_id: str, player: Player) -> Snapshot:
    """Only once, so that nobody holds a table up again and again. The seat is still placed last."""
    with locked(match_id) as change:
        match, seat = change.match, change.own_seat(player.pk)
        if not seat.stand_in:
            return change.snapshot()
        if not seat.may_return or match.status != Status.PLAYING or match.finished_by_bots:
            words = _("A seat is taken back only once, after its time ran out, and during play.")
            raise RequestError(409, "cannot_return", words)
        seat.stand_in, seat.may_return = False, False
        seat.save(update_fields=["stand_in", "may_return"])
        timers.give(match, seat, (match.bank or 0) / 2)
        return advance(change, match.position)


def set_away(match_id: str, player_id: int, until: datetime | None) -> None:
    with locked(match_id) as change:
        match, seat = change.match, change.seat_of(player_id)
        if seat and seat.away_until != until and match.clock and match.clock.turn_based:
            seat.away_until = until
            seat.save(update_fields=["away_until"])
            if match.status == Status.PLAYING:
                reconsider(change)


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
        begin_turns(change, {seat.number} & {*match.awaiting})
        reconsider(change)


def ask_for_substitute(match_id: str, player: Player, wanted: bool) -> bool:
    """Lets an organiser hand the seat on, or takes that back. Says whether anything changed."""
    with locked(match_id) as change:
        match, seat = change.match, change.own_seat(player.pk)
        if match.status != Status.PLAYING or match.finished_by_bots:
            raise RequestError(409, "not_playing", _("This match is not being played by people."))
        if seat.wants_substitute == wanted:
            return False
        seat.wants_substitute = wanted
        seat.save(update_fields=["wants_substitute"])
        change.save()
        return True


def go_on_or_abort(change: Change) -> Snapshot:
    """Bots finish for one who plays alone, and in a competition, which needs the places."""
    match, people = change.match, [seat for seat in change.seats if not seat.bot]
    nobody_came = not match.begun and all(seat.forfeit == "timeout" for seat in change.seats)
    deserted = len(people) > 1 and all(seat.left_early_at and seat.stand_in for seat in people)
    if nobody_came or (deserted and match.rated and not match.in_competition):
        abort(change)
        return change.snapshot()
    return reconsider(change)


def forfeit(match: Match, seat: Seat, reason: str) -> None:
    seat.stand_in, seat.may_return = True, reason == "timeout" and not seat.forfeit
    seat.suspended = False
    if not seat.forfeit:
        seat.forfeit = reason
        seat.left_early_at = timezone.now() if seat.turn < REAL_PLAY else None
        seat.rated &= not _excused(match, seat)
        entry = msgspec.to_builtins(Forfeit(reason))
        Move.objects.create(match_id=seat.match_id, seat=seat.number, move=entry)
    fields = ["forfeit", "stand_in", "may_return", "suspended", "left_early_at", "rated"]
    seat.save(update_fields=fields)


def _excused(match: Match, seat: Seat) -> bool:
    """An organiser chooses when clocks start and run again. A player accepts that by playing."""
    never_came = bool(seat.left_early_at) and match.in_competition
    missed_resuming = seat.forfeit == "timeout" and seat.turn == seat.excused_turn
    return never_came or missed_resuming or seat.forfeit == "withdrawn"
