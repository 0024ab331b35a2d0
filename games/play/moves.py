"""Moves, of people and of bots."""

from contextlib import suppress
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.lib.parsing import shaped
from games import limits
from games.boards.registry import in_words
from games.clocks import timers
from games.models import Match, Move, Seat, Status
from games.models.snapshot import Snapshot
from games.play.absence import call_time
from games.play.progress import advance, call_on
from games.play.store import optimistic
from games.play.store.transaction import Change, locked
from games.rules.protocol import IllegalMove


def move(match_id: str, player_id: int, turn: int, sent: Any) -> Snapshot:
    if recalled := optimistic.recall(match_id):
        # What is remembered may be out of date, so only the locked match can refuse.
        with suppress(optimistic.NeedsLock, RequestError):
            call_time(recalled)
            return _move(recalled, player_id, turn, sent)
    with locked(match_id) as change:
        if not call_time(change):
            return _move(change, player_id, turn, sent)
    # A clock that had run out is committed first, since a refusal of the move would undo that.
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
        return _apply(change, seat, shaped(sent, change.match.rules.move_type, "move"))


def _move(change: Change, player_id: int, turn: int, sent: Any) -> Snapshot:
    seat = change.own_seat(player_id)
    if seat.stand_in:
        with suppress(RequestError):  # The answer to their last move may have been lost.
            _require_repeat(change, seat, turn, sent)
            return change.snapshot()
        late = seat.forfeit == "timeout"
        words = (
            _("Your time ran out, and a bot plays.") if late else _("A bot plays your seat now.")
        )
        raise RequestError(403, "not_seated", words)
    if turn != seat.turn:
        _require_repeat(change, seat, turn, sent)
        return change.snapshot()
    return _apply(change, seat, shaped(sent, change.match.rules.move_type, "move"))


def _apply(change: Change, seat: Seat, chosen: Any) -> Snapshot:
    match, rules = change.match, change.match.rules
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
        change.give_up_unless_locked()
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
    call_on(change, {*rules.awaiting(after)} - {*rules.awaiting(before)})
    snapshot = advance(change, after, "begun", move=logged)
    optimistic.remember(change)
    return snapshot


def _require_repeat(change: Change, seat: Seat, turn: int, sent: Any) -> None:
    """A request that is sent twice is one move."""
    change.give_up_unless_locked()
    if turn < seat.turn:
        shape = change.match.rules.move_type
        stored = change.match.moves.get(seat=seat.number, turn=turn)
        try:
            if msgspec.convert(sent, shape) == msgspec.convert(stored.move, shape):
                return
        except msgspec.ValidationError:
            pass
        words = _("You made another move on turn %(turn)d. Your turn is now %(now)d.")
    else:
        words = _("Turn %(turn)d has not come. Your turn is now %(now)d.")
    raise RequestError(409, "turn_conflict", words % {"turn": turn, "now": seat.turn})


def _illegal(match: Match, error: IllegalMove) -> RequestError:
    return RequestError(400, "illegal_move", in_words(match.game, error), reason=error.code)
