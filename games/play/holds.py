"""Stopping a match whose rules are not installed, and going on with it once they are."""

from django.utils import timezone

from games.clocks import timers
from games.models import Status
from games.play.officials import excuse_absence
from games.play.progress import begin_turns, reconsider
from games.play.store.transaction import locked
from games.play.tables import closing_time


def hold(match_id: str) -> None:
    with locked(match_id) as change:
        match = change.match
        match.held_at = match.held_at or timezone.now()
        match.due_at = match.due_since = None
        timers.start_and_stop(change, ())
        change.save("held_at", "due_at", "due_since", "deadline")


def release(match_id: str) -> None:
    """Clocks go on from where they stopped, and an open table gets a whole new wait.

    As after a long pause, whoever misses the return and runs out of time loses no rating.
    """
    with locked(match_id) as change:
        match = change.match
        held_at, match.held_at = match.held_at, None
        if not held_at:
            return
        if match.status == Status.OPEN:
            match.due_at = closing_time(match)
            change.save("held_at", "due_at")
            return
        begin_turns(change, {*match.awaiting})
        reconsider(change, "held_at")
    excuse_absence(match_id, (timezone.now() - held_at).total_seconds(), but=())
