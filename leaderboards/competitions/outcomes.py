"""What fixtures have earned so far. It is read from the matches, so a ruling mends it at once."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from games.models import Status
from leaderboards.competitions import points
from leaderboards.competitions.models import Fixture
from leaderboards.competitions.points import Result


def with_matches(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    listed = fixtures.select_related("match", "stage").defer("match__state")
    return listed.prefetch_related("match__seats__player")


def counts(fixture: Fixture) -> bool:
    """A voided or aborted match earns nothing, and a sealed one nothing until its stage ends."""
    match = fixture.match
    if not match or match.status != Status.FINISHED or match.voided:
        return False
    return not match.sealed or fixture.stage.finished_at is not None


def by_table(fixtures: Iterable[Fixture], seats: int) -> Iterator[Result[int]]:
    """Each entry against the others at its table, by the entry's id."""
    for fixture in fixtures:
        if fixture.match is None:
            yield from (Result(entry, points.mean_points(seats)) for entry in fixture.lineup)
        elif counts(fixture):
            table = fixture.match.seats.all()
            places, scores = [s.place or 0 for s in table], [s.score or 0 for s in table]
            forfeits, ruled = [bool(s.forfeit) for s in table], fixture.match.places_ruled
            yield from points.results(fixture.lineup, places, scores, forfeits, seats, ruled)
