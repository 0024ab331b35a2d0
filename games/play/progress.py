"""What follows from any change to a match in play: work for the workers, and whose clock runs."""

from typing import Any

import msgspec
from django.utils import timezone

from games import clocks, signals
from games.change import Change, after_commit
from games.models import Status
from games.snapshot import Snapshot


def advance(change: Change, state: Any, *fields: str, lobby: bool = False) -> Snapshot:
    """Stores the match with that state, and with any other of its fields that were changed."""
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
    clocks.wind(change, awaited)
    return change.save("status", "state", "due_at", "deadline", *fields, lobby=lobby)


def abort(change: Change) -> None:
    change.match.status, change.match.due_at = Status.ABORTED, None
    clocks.wind(change, ())
    change.save("status", "due_at", "deadline", lobby=True)
