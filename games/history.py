"""The order of finished matches, which a client can follow without missing one."""

from django.db.models import QuerySet

from games.models import HistoryHead, Match


def next_position() -> int:
    """Call inside the transaction that stores the position.

    The head stays locked until that transaction ends, so positions become visible in order.
    A sequence would not do: its numbers can commit out of order, behind a reader's cursor.
    """
    head, _created = HistoryHead.objects.select_for_update().get_or_create(pk=1)
    head.position += 1
    head.save()
    return head.position


def hold() -> None:
    """Until this transaction ends, no match enters the history or moves in it."""
    HistoryHead.objects.select_for_update().first()


def head() -> int:
    return HistoryHead.objects.values_list("position", flat=True).first() or 0


def public() -> QuerySet[Match]:
    listed = Match.objects.filter(private=False, history_position__isnull=False)
    return listed.defer("state").order_by("history_position")


def page(matches: QuerySet[Match], after: int, limit: int) -> tuple[list[Match], int, bool]:
    """The next matches, the position to go on from, and whether more are waiting."""
    # The head is read first: whatever commits while the page is read lies beyond it.
    last = head()
    found = list(
        matches.filter(history_position__gt=after, history_position__lte=last)[: limit + 1]
    )
    if len(found) > limit:
        return found[:limit], found[limit - 1].history_position or 0, True
    return found, max(last, after), False
