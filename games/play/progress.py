"""What follows from any change to a match in play: whose clock runs, and what job is due."""

from typing import Any

from django.utils import timezone

from games import signals
from games.clocks import timers
from games.models import Match, Move, Seat, Status
from games.models.snapshot import Snapshot, encoded
from games.play.store import optimistic
from games.play.store.transaction import Change, after_commit


def advance(
    change: Change, state: Any, *fields: str, move: Move | None = None, lobby: bool = False
) -> Snapshot:
    """Stores the match with that state, and with any other of its fields that were changed."""
    match = change.match
    match.state = encoded(state)
    awaited = match.rules.awaiting(state)
    if not awaited:
        match.status = Status.SCORING
    # A time already set means that a worker is on its way, and it will see this change.
    bots_due = match.due_at is None and any(change.seats[seat].played_by for seat in awaited)
    if job_due := bots_due or not awaited:
        match.due_at = timezone.now()
    timers.start_and_stop(change, awaited)
    snapshot = change.save("status", "state", "due_at", "deadline", *fields, move=move, lobby=lobby)
    if job_due:
        after_commit(signals.job_due, job=match)
    return snapshot


def reconsider(change: Change, *fields: str) -> Snapshot:
    """As `advance`, after a change to who plays or whose clock runs.

    Without its rules the match only stores the change, which takes effect when it is released.
    """
    if not change.match.has_rules:
        return change.save(*fields)
    return advance(change, change.match.position, *fields)


def welcome(change: Change, seats: list[Seat]) -> None:
    """Notifies those who have just got a seat in a match that is being played."""
    match = change.match
    players = [seat.player_id for seat in seats if seat.player_id]
    if match.has_rules:
        after_commit(signals.seats_given, match_id=match.id, players=players)
    begin_turns(change, {seat.number for seat in seats} & {*match.awaiting})


def begin_turns(change: Change, numbers: set[int]) -> None:
    """Sends `turn_began` for seats that are awaited now, and were not before."""
    people = [seat for seat in change.seats if seat.number in numbers and not seat.played_by]
    if people and change.conditions:  # With no transaction, there must be nobody to send it to.
        change.conditions.append((optimistic.NO_WEBHOOK, []))
    elif people:
        signals.turn_began.send(Match, match=change.match, seats=people)


def abort(change: Change) -> None:
    change.match.status, change.match.due_at = Status.ABORTED, None
    timers.start_and_stop(change, ())
    change.save("status", "due_at", "deadline", lobby=True)
    signals.result_changed.send(Match, match=change.match, seats=change.seats)
