"""The life of a `Job`: it is queued, claimed by one worker, and released.

A queue may lose or repeat any task, so the row is the record. A claim only moves `due_at` ahead:
if the worker dies, the job falls due again and the sweep finds it.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games import signals
from games.models import Analysis, BotRun, Hint, Job, Match, Status
from games.play.store.transaction import after_commit, writing

J = TypeVar("J", bound=Job)

CLAIM_TIMEOUT = timedelta(seconds=15)

FIRST_DUE = Coalesce("due_since", "due_at")
"""When a job began to wait, however often it has been put off since."""


def claim(job: QuerySet[J], timeout: timedelta = CLAIM_TIMEOUT) -> bool:
    """Gives this worker the job for that long, if it is due and no other worker has it."""
    now = timezone.now()
    taken = {"due_since": FIRST_DUE, "due_at": now + timeout, "attempts": F("attempts") + 1}
    with writing():
        return bool(job.filter(due_at__lte=now).update(**taken))


def release(job: Job, only_if: Q, again: bool = False, **results: Any) -> bool:
    """Ends a claim and stores its results, unless the row has changed so as to fail `only_if`.

    With `again` the job goes to the back of its queue.
    """
    free = {"due_at": timezone.now() if again else None, "due_since": None, "attempts": 0}
    with writing():
        stored = type(job)._default_manager.filter(only_if, pk=job.pk).update(**free | results)
        if stored and again:
            after_commit(signals.job_due, job=job)
    return bool(stored)


def overdue(jobs: QuerySet[J], most: int = 500) -> list[J]:
    """The jobs that have waited too long, for the sweep to queue. Each is given a new grace."""
    now = timezone.now()
    late = jobs.filter(due_at__lt=now - jobs.model.GRACE)
    if found := list(late.order_by("due_at")[:most]):
        with writing():
            late.filter(pk__in=[job.pk for job in found]).update(due_since=FIRST_DUE, due_at=now)
    return found


def drop(queues: Collection[str]) -> None:
    """Ends all claims as workers start, so that nobody waits for one that died. Always safe."""
    started = Match.objects.filter(status__in=(Status.PLAYING, Status.SCORING))
    jobs: dict[str, list[QuerySet[Any]]]
    jobs = {
        "bots": [started, Hint.objects.all()],
        "analysis": [Analysis.objects.all(), BotRun.objects.all()],
    }
    for queue in queues:
        for rows in jobs.get(queue, ()):
            rows.filter(due_at__isnull=False).update(due_at=timezone.now() - rows.model.GRACE)
