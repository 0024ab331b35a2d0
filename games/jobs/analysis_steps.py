"""One decision to a task, so that analyses take turns and a restart loses at most one step."""

import logging
from datetime import timedelta
from itertools import islice
from typing import Any

import msgspec
from django.db.models import F
from django.utils import timezone

from games import signals
from games.bots import thinker
from games.bots.protocol import situation
from games.history import replays
from games.jobs.analysis_requests import Decision
from games.models import Analysis, Seat
from games.play.store.transaction import after_commit, writing

logger = logging.getLogger(__name__)

TRIES = 3

GRACE = timedelta(seconds=30)
"""How long a queued step may take to begin before the sweep queues another."""

CLAIM = timedelta(seconds=thinker.REVIEW_TIME_LIMIT + 15)


def step(analysis_id: int) -> None:
    if not (analysis := _claim(analysis_id)):
        return
    if analysis.attempts > TRIES:
        _store(analysis, status=Analysis.Status.FAILED, due_at=None)
        return
    upcoming = analysis.positions[analysis.done : analysis.done + 1]
    try:
        found = [decision for n in upcoming if (decision := _judge(analysis.seat, n))]
    except thinker.BotFailed as error:
        logger.warning("%s, of %s: %s", analysis, analysis.seat.match, error)
        _store(analysis, due_at=timezone.now())
        return
    done = analysis.done + len(upcoming)
    more = done < len(analysis.positions)
    _store(
        analysis,
        decisions=analysis.decisions + msgspec.to_builtins(found),
        done=done,
        attempts=0,
        status=Analysis.Status.WORKING if more else Analysis.Status.DONE,
        due_at=timezone.now() if more else None,
    )


def overdue(most: int = 100) -> list[int]:
    """Those that have waited too long. Each is given a new grace."""
    now = timezone.now()
    late = Analysis.objects.filter(due_at__lt=now - GRACE)
    if found := list(late.order_by("due_at").values_list("pk", flat=True)[:most]):
        with writing():
            late.filter(pk__in=found).update(due_at=now)
    return found


def drop_claims() -> None:
    """At a start, so that nobody waits for the claim of a process that died. Always safe."""
    Analysis.objects.filter(due_at__isnull=False).update(due_at=timezone.now() - GRACE)


def _claim(analysis_id: int) -> Analysis | None:
    now, row = timezone.now(), Analysis.objects.filter(pk=analysis_id)
    with writing():
        won = row.filter(due_at__lte=now).update(due_at=now + CLAIM, attempts=F("attempts") + 1)
        return row.select_related("seat__match").get() if won else None


def _judge(seat: Seat, n: int) -> Decision | None:
    match = seat.match
    made = next(islice(replays.steps(match), n, None))
    bots = match.seats.exclude(bot="").values_list("number", flat=True)
    facing = situation(match.rules, made.before, seat.number, frozenset({seat.number, *bots}))
    if not (verdict := thinker.ask_review(match.game, facing, made.move)):
        return None
    cost, error = round(verdict.cost, 2), round(verdict.error, 2)
    return Decision(n, made.move, verdict.best, cost, error, verdict.flagged)


def _store(analysis: Analysis, **fields: Any) -> None:
    """Unless another worker, after a lost claim, has done this step meanwhile."""
    unchanged = Analysis.objects.filter(pk=analysis.pk, done=analysis.done)
    with writing():
        if unchanged.update(**fields) and fields["due_at"]:
            after_commit(signals.analysis_owed, analysis_id=analysis.pk)
