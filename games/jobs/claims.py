"""Work that the workers owe, kept in the database since a queue may lose or repeat anything."""

from datetime import timedelta

from django.db.models import F
from django.db.models.functions import Coalesce
from django.utils import timezone

from games import signals
from games.models import Match, Status
from games.play.store.transaction import after_commit, writing

GRACE = timedelta(seconds=2)
"""How long a queued task may take to begin before the sweep queues another."""

CLAIM = timedelta(seconds=15)
"""How long a worker has a match's bots to itself. If it dies, the claim runs out."""

PATIENCE = timedelta(seconds=1)
"""Bots that have waited longer for a worker are late: they think less, and hints wait for them."""

LEAST_EFFORT = 0.05

_FIRST_DUE = Coalesce("owed_since", "due_at")


def overdue(most: int = 500) -> list[tuple[str, str]]:
    """The id and status of matches that have waited too long. Each is given a new grace."""
    now = timezone.now()
    late = Match.objects.filter(due_at__lt=now - GRACE)
    found = list(late.order_by("due_at").values_list("id", "status")[:most])
    if found:
        with writing():
            ids = [match_id for match_id, _ in found]
            late.filter(pk__in=ids).update(owed_since=_FIRST_DUE, due_at=now)
    return found


def claim(match_id: str) -> bool:
    now = timezone.now()
    due = Match.objects.filter(pk=match_id, status=Status.PLAYING, due_at__lte=now)
    with writing():
        return bool(
            due.update(owed_since=_FIRST_DUE, due_at=now + CLAIM, attempts=F("attempts") + 1)
        )


def effort(claimed: Match) -> float:
    """Twice the wait halves the thinking, so the queue settles where the workers keep up."""
    now = timezone.now()
    waited = now - (claimed.owed_since or now)
    return max(LEAST_EFFORT, PATIENCE / max(PATIENCE, waited))


def bots_are_late() -> bool:
    now = timezone.now()
    unclaimed = Match.objects.filter(status=Status.PLAYING, due_at__lte=now)
    return unclaimed.alias(since=_FIRST_DUE).filter(since__lt=now - PATIENCE).exists()


def release(match_id: str, waiting_at: int | None) -> None:
    """Ends a claim. The bots rest if all chose to wait, and nothing has changed since."""
    match = Match.objects.filter(pk=match_id, status=Status.PLAYING)
    with writing():
        if waiting_at is not None and match.filter(changes=waiting_at).update(
            due_at=None, owed_since=None, attempts=0
        ):
            return
        if match.update(due_at=timezone.now(), owed_since=None, attempts=0):
            after_commit(signals.work_owed, match_id=match_id, status=Status.PLAYING)


def drop_claims() -> None:
    """At a start, so that nobody waits for the claims of a process that died. Always safe."""
    working = Match.objects.filter(status__in=(Status.PLAYING, Status.SCORING))
    working.filter(due_at__isnull=False).update(due_at=timezone.now() - GRACE)
