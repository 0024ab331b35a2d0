"""Reading and writing the results of fixtures. Whatever ranks, pairs or lists them calls `read`.

A match copies its result here in the transaction that changes it, and a sealed one copies nothing.
So the rows hold only what is public, and no reader needs to hide any of them.

A fixture that has a match is written under that match's lock, and any other under its
competition's. A match must never take the competition's lock, which comes first.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import F, QuerySet, Sum
from django.dispatch import receiver

from games import signals
from games.models import Match, Seat, Status
from leaderboards.competitions.models import Fixture, FixtureSeat
from leaderboards.competitions.sittings import Sitting


class SeatResult(NamedTuple):
    score: int | None = None
    place: int | None = None
    forfeit: bool = False


def read(fixtures: QuerySet[Fixture]) -> list[Sitting]:
    """The fixtures in the order of pairing, in one query.

    It makes no models, since a large season has thousands of rows.
    """
    own = ["id", "status", "match", "places_ruled", "stage", "number", "division", "deal"]
    seats = FixtureSeat.objects.filter(fixture__in=fixtures).order_by("fixture_id", "seat")
    rows = seats.values_list("entry", "place", "score", "forfeit", *(f"fixture__{n}" for n in own))
    sittings = []
    for (pk, status, match, ruled, *where), table in groupby(rows, itemgetter(slice(4, None))):
        lineup, places, scores, forfeits = zip(*(row[:4] for row in table), strict=True)
        if status != Fixture.Status.COUNTED:
            places, scores, forfeits, ruled = (), (), (), False
        sittings.append(Sitting(lineup, status, places, scores, forfeits, match, ruled, pk, *where))
    return sittings


def revision(fixtures: QuerySet[Fixture]) -> int:
    """A number that rises whenever one of their results changes."""
    return fixtures.aggregate(total=Sum("revision"))["total"] or 0


def record(
    fixture: Fixture, status: str, results: Sequence[SeatResult], places_ruled: bool = False
) -> None:
    """Stores a fixture's status, and a result for each seat."""
    seats = list(fixture.seats.all())
    if _stored(fixture, seats) == (status, list(results), places_ruled):
        return
    for seat, result in zip(seats, results, strict=True):
        seat.score, seat.place, seat.forfeit = result
    FixtureSeat.objects.bulk_update(seats, SeatResult._fields)
    Fixture.objects.filter(pk=fixture.pk).update(
        status=status, places_ruled=places_ruled, revision=F("revision") + 1
    )


@receiver(signals.result_changed)
def copy_result(match: Match, seats: Sequence[Seat], **_: Any) -> None:
    """Gives a fixture its match's result. The match must be locked."""
    if fixture := _fixture_of(match):
        record(fixture, *_public_result(fixture, match, seats))


@receiver(signals.match_checked)
def check_result(match: Match, seats: Sequence[Seat], **_: Any) -> str | None:
    if not (fixture := _fixture_of(match)):
        return None
    agrees = _stored(fixture, fixture.seats.all()) == _public_result(fixture, match, seats)
    return None if agrees else "its fixture holds another result"


def _fixture_of(match: Match) -> Fixture | None:
    if not match.in_competition:
        return None
    return Fixture.objects.filter(match=match).select_related("stage").first()


def _stored(fixture: Fixture, seats: Iterable[FixtureSeat]) -> tuple[str, list[SeatResult], bool]:
    results = [SeatResult(seat.score, seat.place, seat.forfeit) for seat in seats]
    return fixture.status, results, fixture.places_ruled


def _public_result(
    fixture: Fixture, match: Match, seats: Sequence[Seat]
) -> tuple[str, list[SeatResult], bool]:
    """A result is public once its stage has ended, even if a voided match keeps the deal sealed."""
    blank = [SeatResult()] * len(seats)
    if match.sealed and not fixture.stage.finished_at:
        return Fixture.Status.PLAYING, blank, False
    if match.status == Status.FINISHED:
        results = [SeatResult(seat.score, seat.place, bool(seat.forfeit)) for seat in seats]
        status = Fixture.Status.VOIDED if match.voided else Fixture.Status.COUNTED
        return status, results, match.places_ruled
    status = Fixture.Status.ABORTED if match.status == Status.ABORTED else Fixture.Status.PLAYING
    return Fixture.Status.VOIDED if match.voided else status, blank, False
