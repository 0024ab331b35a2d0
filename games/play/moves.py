"""Making a move: check the turn, apply the rules, and hand the new state to the store."""

from contextlib import suppress
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.lib.parsing import shaped
from games import limits
from games.boards.registry import in_words
from games.clocks import timeouts, timers
from games.models import Match, Move, Seat, Status
from games.models.snapshot import Snapshot
from games.play import deals
from games.play.progress import advance, begin_turns
from games.play.store import optimistic
from games.play.store.transaction import Change, NeedsLock, locked
from games.rules.protocol import IllegalMove


def move(match_id: str, player_id: int, turn: int, sent: Any) -> Snapshot:
    """Makes a person's move: on the rows that this server remembers, or else under the lock."""
    if remembered := optimistic.recall(match_id):
        # What is remembered may be out of date, so only the locked match can refuse.
        with suppress(NeedsLock, RequestError):
            return _move(remembered, player_id, turn, sent)
    with locked(match_id) as change:
        if not timeouts.forfeit_late_seats(change):
            return _move(change, player_id, turn, sent)
    # A clock that had run out is committed first, since an error in the move would undo that.
    with locked(match_id) as change:
        return _move(change, player_id, turn, sent)


def move_for_bot(match_id: str, number: int, turn: int, sent: Any) -> Snapshot:
    with locked(match_id) as change:
        seat = change.seats[number]
        if turn != seat.turn or not seat.played_by:
            return change.snapshot()  # Another worker was quicker.
        if seat.suspended and seat.rated and not seat.forfeit:
            seat.rated = False  # Nobody is rated on a bot's play, or against it.
            seat.save(update_fields=["rated"])
        return _apply(change, seat, sent)


def _move(change: Change, player_id: int, turn: int, sent: Any) -> Snapshot:
    seat = change.own_seat(player_id)
    if seat.stand_in or turn != seat.turn:
        _require_repeat(change, seat, turn, sent)
        return change.snapshot()
    snapshot = _apply(change, seat, sent)
    optimistic.remember(change)
    return snapshot


def _apply(change: Change, seat: Seat, sent: Any) -> Snapshot:
    match, rules = change.match, change.match.rules
    chosen = shaped(sent, rules.move_type, "move")
    if match.status != Status.PLAYING:
        waiting = match.status == Status.OPEN
        raise _illegal(match, IllegalMove("not_started" if waiting else "match_over"))
    before = match.position
    try:
        after = rules.apply(before, seat.number, chosen)
    except IllegalMove as error:
        raise _illegal(match, error) from None
    by_person = not seat.played_by
    if by_person and chosen not in rules.legal(before, seat.number):
        change.require_lock()  # Or an optional move that is made again would be counted twice.
        held = match.daily and deals.is_bots_turn(change.seats, rules.awaiting(before))
        if held and not rules.unnoticed(chosen):
            raise _illegal(match, IllegalMove("not_your_turn"))
        if seat.turn >= limits.MOVES_A_SEAT:
            raise _illegal(match, IllegalMove("too_many_moves", most=limits.MOVES_A_SEAT))
        limits.OPTIONAL_MOVES.spend(f"{match.id}:{seat.number}")
    elif by_person and rules.ends_turn(before, seat.number, chosen):
        timers.give(match, seat, match.increment, capped=True)
    match.begun |= by_person

    entry = msgspec.to_builtins(chosen)
    logged = Move(match_id=match.id, seat=seat.number, turn=seat.turn, move=entry)
    seat.turn += 1
    seat.unnoticed += rules.unnoticed(chosen)
    begin_turns(change, {*rules.awaiting(after)} - {*rules.awaiting(before)})
    return advance(change, after, "begun", move=logged)


def _require_repeat(change: Change, seat: Seat, turn: int, sent: Any) -> None:
    """A request that is sent twice is one move, even once a bot has taken the seat."""
    change.require_lock()
    if turn < seat.turn:
        shape = change.match.rules.move_type
        stored = change.match.moves.get(seat=seat.number, turn=turn)
        with suppress(msgspec.ValidationError):
            if msgspec.convert(sent, shape) == msgspec.convert(stored.move, shape):
                return
    if seat.stand_in and seat.forfeit == "timeout":
        raise RequestError(403, "not_seated", _("Your time ran out, and a bot plays."))
    if seat.stand_in:
        raise RequestError(403, "not_seated", _("A bot plays your seat now."))
    if turn < seat.turn:
        words = _("You made another move on turn %(turn)d. Your turn is now %(now)d.")
    else:
        words = _("Turn %(turn)d has not come. Your turn is now %(now)d.")
    raise RequestError(409, "turn_conflict", words % {"turn": turn, "now": seat.turn})


def _illegal(match: Match, error: IllegalMove) -> RequestError:
    return RequestError(400, "illegal_move", in_words(match.game, error), reason=error.code)
