"""What follows from any change to a match in play: work for the workers, and whose clock runs."""

from typing import Any

from django.utils import timezone

from games import signals
from games.clocks import timers
from games.models import Move, Seat, Status
from games.models.snapshot import Snapshot, encoded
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
    bots_owed = match.due_at is None and any(change.seats[seat].played_by for seat in awaited)
    if work_owed := bots_owed or not awaited:
        match.due_at = timezone.now()
    timers.wind(change, awaited)
    snapshot = change.save("status", "state", "due_at", "deadline", *fields, move=move, lobby=lobby)
    if work_owed:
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
    """For those who have just got a seat in a match that is being played."""
    match = change.match
    players = [seat.player_id for seat in seats if seat.player_id]
    if match.has_rules:
        after_commit(signals.seats_given, match_id=match.id, players=players)
    call_on(change, {seat.number for seat in seats} & {*match.awaiting})


def call_on(change: Change, numbers: set[int]) -> None:
    """For seats that are awaited now, and were not before."""
    if people := [seat for seat in change.seats if seat.number in numbers and not seat.played_by]:
        change.call_on(people)


def abort(change: Change) -> None:
    change.match.status, change.match.due_at = Status.ABORTED, None
    timers.wind(change, ())
    change.save("status", "due_at", "deadline", lobby=True)
