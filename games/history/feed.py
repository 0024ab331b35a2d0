"""The order of finished matches, which a client can follow without missing one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Appearance, Correction, HistoryHead, Match, Seat

RUN = 100
"""How many matches an export has in memory at a time."""

Run = dict[int, Match]
"""Matches by position, in order."""


def next_position() -> int:
    """Call inside the transaction that stores the position.

    The head stays locked until that transaction ends, so positions become visible in order.
    A sequence would not do: its numbers can commit out of order, behind a reader's cursor.
    """
    head, _created = HistoryHead.objects.select_for_update().get_or_create(pk=1)
    head.position += 1
    head.save(update_fields=["position"])
    return head.position


def append(match: Match, seats: list[Seat]) -> None:
    """Gives a match the next position, for the first time or again. The caller stores the match."""
    left, position = match.history_position, next_position()
    match.history_position = position
    if left is None:
        match.finish_order = position
    else:
        Correction.objects.create(match=match, left=left, taken=position)
        Appearance.objects.filter(position=left).delete()
    if not match.private:
        places: dict[int, int | None]
        places = dict.fromkeys(match.former_seats.values_list("player", flat=True))
        places |= {seat.player_id: seat.place for seat in seats if seat.player_id}
        gone = {seat.player_id for seat in seats if seat.forfeit}
        same = {name: getattr(match, name) for name in ("finish_order", "game", "voided")}
        Appearance.objects.bulk_create(
            Appearance(
                player_id=player, place=place, forfeited=player in gone, position=position, **same
            )
            for player, place in places.items()
        )


def hold() -> None:
    """Until this transaction ends, no match enters the history or moves in it."""
    HistoryHead.objects.select_for_update().first()


def head() -> int:
    return HistoryHead.objects.values_list("position", flat=True).first() or 0


def skip_what_was_lost() -> None:
    """After a restore. Positions given out since the backup must never be given again.

    Nobody knows how far they went, but not as far as the milliseconds since 1970.
    """
    head, _created = HistoryHead.objects.select_for_update().get_or_create(pk=1)
    resumed = max(int(timezone.now().timestamp() * 1000), head.position + 1)
    head.gaps.append([head.position, resumed])
    head.position = resumed
    head.save()


def was_lost(position: int) -> bool:
    gaps = HistoryHead.objects.values_list("gaps", flat=True).first() or []
    return any(kept < position < resumed for kept, resumed in gaps)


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


@dataclass(frozen=True)
class Span:
    """Matches by the positions that they had at one moment, to be read with no transaction."""

    matches: QuerySet[Match]
    after: int
    last: int
    head: int

    def narrowed(self, **lookups: Any) -> "Span":
        return replace(self, matches=self.matches.filter(**lookups))

    def runs(self) -> Iterator[Run]:
        after = self.after
        while after < self.last:
            ahead = self.matches.filter(history_position__range=(after + 1, self.last))
            run = {match.history_position or 0: match for match in ahead[:RUN]}
            end = max(run) if len(run) == RUN else self.last
            # Asked second, so that a match which moves between the two is in one or both.
            if run := run | self._moved_from(after, end):
                yield dict(sorted(run.items()))
            after = end

    def _moved_from(self, after: int, end: int) -> Run:
        since = Correction.objects.filter(taken__gt=self.head, left__range=(after + 1, end))
        left = dict(since.values_list("match", "left"))
        return {left[match.id]: match for match in self.matches.filter(pk__in=list(left))}


def span(matches: QuerySet[Match], after: int = 0, limit: int | None = None) -> Span:
    """Its `last` is the position of its last match, or `after` if it has none."""
    while True:
        now = head()
        ahead = matches.filter(history_position__range=(after + 1, now))
        positions = ahead.values_list("history_position", flat=True)
        last = (limit and positions[limit - 1 :].first()) or positions.last() or after
        if not Correction.objects.filter(taken__gt=now).exists():
            return Span(matches, after, last, now)
