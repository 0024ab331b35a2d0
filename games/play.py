"""The only writer of a match, whether a browser, the API, a bot or a worker acts."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from accounts.untrusted import shaped
from games import history, limits, rows, signals
from games.boards.registry import in_words
from games.change import Change, after_commit, locked, writing
from games.finding import invites
from games.models import Match, Move, Seat, Status
from games.rules import deal
from games.rules.places import places
from games.rules.protocol import IllegalMove
from games.rules.replay import Forfeit
from games.snapshot import Snapshot
from games.table import Table, require_bot

OPEN_FOR = timedelta(days=1)

Occupant = Player | str
"""A player, or the level of a built-in bot."""


def open_table(host: Player, table: Table) -> Match:
    match = table.as_match()
    limits.NEW_TABLES.spend(host.pk)
    return _create(match, [host, *table.bots])


def join(match_id: str, player: Player, invitation: str = "") -> None:
    with locked(match_id) as change:
        match = change.match
        if change.seat_of(player.pk):
            return
        if match.by_invitation and not invites(match, invitation):
            raise Refusal(403, "not_invited", _("This table needs its invitation."))
        _require_free_seat(match)
        _seat(change, [*_occupants(change), player])


def add_bot(match_id: str, host: Player, level: str) -> None:
    with locked(match_id) as change:
        if change.own_seat(host.pk).number != 0 and change.match.status == Status.OPEN:
            raise Refusal(403, "not_host", _("Only the host can add a bot."))
        _require_free_seat(change.match)
        require_bot(change.match.game, level)
        _seat(change, [*_occupants(change), level])


def leave(match_id: str, player: Player) -> None:
    """If the host leaves, the next to have joined is host. The last to leave closes the table."""
    with locked(match_id) as change:
        change.own_seat(player.pk)
        if change.match.status != Status.OPEN:
            raise Refusal(409, "already_started", _("This table is no longer open to leave."))
        _seat(change, [each for each in _occupants(change) if each != player])


def close_if_abandoned(match_id: str) -> None:
    with locked(match_id) as change:
        if change.match.status == Status.OPEN:
            _abort(change)


def rematch(match_id: str, player: Player) -> Match:
    """The first to ask opens a like table for the same people, and the others join it."""
    with locked(match_id) as change:
        old = change.match
        change.own_seat(player.pk)
        if old.status != Status.FINISHED:
            raise Refusal(409, "not_finished", _("A rematch waits for the end of this match."))
        if old.rematch and old.rematch.status != Status.ABORTED:
            join(old.rematch.id, player, old.rematch.invitation)
            return old.rematch
        bots = tuple(seat.bot for seat in change.seats if seat.bot)
        table = Table(old.game, old.seat_count, bots, old.rated, old.private, options=old.options)
        new = table.as_match()
        new.by_invitation = True
        limits.NEW_TABLES.spend(player.pk)
        old.rematch = _create(new, [player, *bots])
        change.save("rematch")
        return new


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
        _advance(change, change.snapshot().position)
        return change.save("due_at")


def finish(match_id: str) -> None:
    """Scores a match whose last move is in. Asked again, it does nothing."""
    with locked(match_id) as change:
        match = change.match
        if match.status != Status.SCORING:
            return
        outcomes = match.rules.result(change.snapshot().position)
        forfeited = list(match.moves.filter(turn=None).values_list("seat", flat=True))
        ranked = zip(change.seats, outcomes, places(outcomes, forfeited), strict=True)
        for seat, outcome, place in ranked:
            seat.score, seat.place, seat.breakdown = outcome.score, place, outcome.breakdown
        Seat.objects.bulk_update(change.seats, ["score", "place", "breakdown"])
        match.finish_order = match.history_position = history.next_position()
        match.status, match.finished_at, match.due_at = Status.FINISHED, timezone.now(), None
        stored = ("finish_order", "history_position", "status", "finished_at", "due_at")
        change.save(*stored, lobby=True)
        signals.match_finished.send(Match, match=match)


def _create(match: Match, occupants: Sequence[Occupant]) -> Match:
    with writing():
        match.due_at = timezone.now() + OPEN_FOR
        match.save(force_insert=True)
        _seat(Change(match, []), occupants)
    return match


def _occupants(change: Change) -> list[Occupant]:
    return [seat.player or seat.bot for seat in change.seats]


def _seat(change: Change, occupants: Sequence[Occupant]) -> None:
    """Seats people in the order they came and bots at the far end, and starts a full table."""
    match, seed = change.match, bytes.fromhex(change.match.seed)
    people = [each for each in occupants if isinstance(each, Player)]
    bots = [each for each in occupants if isinstance(each, str)]
    free = match.seat_count - len(occupants)
    order: Sequence[Occupant | None] = [*people, *[None] * free, *bots]
    if not free and not match.seed_chosen:
        order = deal.shuffled(seed, "seats", order)

    match.seats.all().delete()
    change.seats = Seat.objects.bulk_create(
        Seat(match=match, number=number, **{"bot" if isinstance(each, str) else "player": each})
        for number, each in enumerate(order)
        if each is not None
    )
    if not people:
        _abort(change)
        return
    if not free:
        options = msgspec.convert(match.options, match.rules.options_type)
        match.status, match.started_at, match.due_at = Status.PLAYING, timezone.now(), None
        _advance(change, match.rules.start(seed, match.seat_count, options))
    change.save("status", "started_at", "state", "due_at", lobby=True)


def _abort(change: Change) -> None:
    change.match.status, change.match.due_at = Status.ABORTED, None
    change.save("status", "due_at", lobby=True)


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
    _advance(change, after)
    return change.save("status", "state", "due_at")


def _advance(change: Change, state: Any) -> None:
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


def _require_free_seat(match: Match) -> None:
    if match.status == Status.ABORTED:
        raise Refusal(409, "table_closed", _("This table was closed."))
    if match.status != Status.OPEN:
        raise Refusal(409, "table_full", _("This table is full."))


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
