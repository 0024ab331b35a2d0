"""Moves, and resigning."""

from typing import Any

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from accounts.untrusted import shaped
from games import limits, rows, signals
from games.boards.registry import in_words
from games.change import Change, after_commit, locked
from games.models import Match, Move, Seat, Status
from games.rules.protocol import IllegalMove
from games.rules.replay import Forfeit
from games.snapshot import Snapshot


def move(match_id: str, player_id: int, turn: int, sent: Any) -> Snapshot:
    with locked(match_id) as change:
        seat = change.own_seat(player_id)
        if seat.forfeit:
            raise Refusal(403, "not_seated", _("You left this match, and a bot plays your seat."))
        if turn != seat.turn:
            _require_repeat(change, seat, turn, sent)
            return change.snapshot()
        return _apply(change, seat, shaped(sent, change.match.rules.move_type, "move"))


def move_for_bot(match_id: str, number: int, turn: int, sent: Any) -> Snapshot:
    with locked(match_id) as change:
        seat = change.seats[number]
        if turn != seat.turn or not seat.played_by:
            return change.snapshot()  # Another worker was quicker.
        return _apply(change, seat, shaped(sent, change.match.rules.move_type, "move"))


def resign(match_id: str, player: Player) -> Snapshot:
    """The seat is placed last, and a bot finishes for it."""
    with locked(match_id) as change:
        seat = change.own_seat(player.pk)
        if seat.forfeit:
            return change.snapshot()
        if change.match.status != Status.PLAYING:
            raise Refusal(409, "not_playing", _("You can resign only while a match is played."))
        seat.forfeit = "resigned"
        seat.save(update_fields=["forfeit"])
        entry = msgspec.to_builtins(Forfeit(seat.forfeit))
        Move.objects.create(match=change.match, seat=seat.number, move=entry)
        advance(change, change.snapshot().position)
        return change.save("due_at")


def advance(change: Change, state: Any) -> None:
    """Keeps the new state, and notes what the workers now owe."""
    match = change.match
    match.state = msgspec.json.encode(state).decode()
    awaited = match.rules.awaiting(state)
    if not awaited:
        match.status = Status.SCORING
    # A time already set means that a worker is on its way, and it will see this change.
    bots_owed = match.due_at is None and any(change.seats[seat].played_by for seat in awaited)
    if bots_owed or not awaited:
        match.due_at = timezone.now()
        after_commit(signals.work_owed, match_id=match.id, status=match.status)


def _apply(change: Change, seat: Seat, chosen: Any) -> Snapshot:
    match, rules = change.match, change.match.rules
    if match.status != Status.PLAYING:
        waiting = match.status == Status.OPEN
        raise _illegal(match, IllegalMove("not_started" if waiting else "match_over"))
    before = change.snapshot().position
    try:
        after = rules.apply(before, seat.number, chosen)
    except IllegalMove as error:
        raise _illegal(match, error) from None
    if not seat.played_by and chosen not in rules.legal(before, seat.number):
        if seat.turn >= limits.MOVES_A_SEAT:
            raise _illegal(match, IllegalMove("too_many_moves", most=limits.MOVES_A_SEAT))
        limits.OPTIONAL_MOVES.spend(f"{match.id}:{seat.number}")

    entry = msgspec.to_builtins(chosen)
    rows.insert(Move(match=match, seat=seat.number, turn=seat.turn, move=entry))
    seat.turn += 1
    seat.unnoticed += rules.unnoticed(chosen)
    rows.update(seat, "turn", "unnoticed")
    advance(change, after)
    return change.save("status", "state", "due_at")


def _require_repeat(change: Change, seat: Seat, turn: int, sent: Any) -> None:
    """A request that is sent twice is one move."""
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
    raise Refusal(409, "turn_conflict", words % {"turn": turn, "now": seat.turn})


def _illegal(match: Match, error: IllegalMove) -> Refusal:
    return Refusal(400, "illegal_move", in_words(match.game, error), reason=error.code)
