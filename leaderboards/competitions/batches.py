"""Work that grows with a competition, done in short transactions that a crash cannot cut in half.

`begin` stores the whole list, in the transaction that decides on the work. Each batch then moves
`done` on in its own, so every item is handled once. The caller goes on with `run`, and the sweep
takes over if the caller stops.
"""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from accounts.lib.background import do_each
from games.play.store.transaction import giving_way
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Competition, PendingWork

GRACE = timedelta(seconds=2)
"""How long after its last batch the sweep takes work over."""
BATCHES_A_SWEEP = 10
"""Few, since scoring and clocks wait for the same worker."""

Handler = Callable[..., None]
"""Takes the locked competition, some of the items, and the work's facts as keywords."""

_HANDLERS: dict[str, tuple[Handler, int, int]] = {}
_SEATING = Q(kind=PendingWork.Kind.SEAT)


def handles(kind: str, size: int, in_person: int = 0) -> Callable[[Handler], Handler]:
    """Registers what does one kind of work, `size` items at a time, or more at real tables."""

    def register(handler: Handler) -> Handler:
        _HANDLERS[kind] = handler, size, in_person or size
        return handler

    return register


def begin(competition: Competition, kind: str, items: Sequence[Any], **facts: Any) -> None:
    """Does the first batch at once, unless other work comes first. It must be locked."""
    work = PendingWork(competition=competition, kind=kind, items=items, facts=facts)
    waits = competition.pending_work.exclude(_SEATING).exists()
    if items and (kind == PendingWork.Kind.SEAT or not waits):
        _do_batch(competition, work)
    if work.done < len(items):
        work.due_at = timezone.now() + GRACE
        work.save()


def run(competition: Competition, seating: bool = False, most: int | None = None) -> None:
    """Does its pending work in order, outside any transaction. Seating is last, so a pause is not.

    Without `seating`, that is left to whoever started the stage.
    """
    queue = _ready().filter(competition=competition)
    queue = queue if seating else queue.exclude(_SEATING)
    order = queue.order_by(Case(When(_SEATING, then=1), default=0), "id")
    work, count = None, 0
    while count != most and (first := order.values_list("id", "done").first()):
        count += 1
        if not work or work.pk != first[0]:
            work = queue.filter(pk=first[0]).first()
        if work:
            work.done = first[1]
            _advance(competition, work)
    if count == most:
        queue.update(due_at=timezone.now())


def due() -> QuerySet[PendingWork]:
    return _ready().filter(due_at__lte=timezone.now())


def sweep() -> None:
    do_each(take_over, Competition.objects.filter(pk__in=due().values("competition")))


def take_over(competition: Competition) -> None:
    """A worker's share. What is left is due at once, or after `GRACE` if a batch fails."""
    competition.pending_work.update(due_at=timezone.now() + GRACE)
    run(competition, seating=True, most=BATCHES_A_SWEEP)


def _ready() -> QuerySet[PendingWork]:
    """Seating waits for rules that are not installed."""
    return PendingWork.objects.filter(~_SEATING | Q(competition__held_at=None))


def _advance(competition: Competition, work: PendingWork) -> None:
    with giving_way(), locked(competition) as competition:
        stored = PendingWork.objects.filter(pk=work.pk, done=work.done)
        if not stored.exists():  # Another process has done this batch.
            return
        _do_batch(competition, work)
        if work.done < len(work.items):
            stored.update(done=work.done, due_at=timezone.now() + GRACE)
        else:
            stored.delete()


def _do_batch(competition: Competition, work: PendingWork) -> None:
    handler, online, in_person = _HANDLERS[work.kind]
    size = in_person if competition.in_person else online
    handler(competition, work.items[work.done : work.done + size], **work.facts)
    work.done += size
