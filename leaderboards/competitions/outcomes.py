"""What fixtures have earned so far. It is read from the matches, so a ruling mends it at once."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from games.models import Match, Status
from leaderboards.competitions import points
from leaderboards.competitions.models import Fixture
from leaderboards.competitions.points import Result


def with_matches(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    listed = fixtures.select_related("match").defer("match__state")
    return listed.prefetch_related("match__seats__player")


def counts(match: Match) -> bool:
    """A voided or aborted match earns nothing, and a sealed one nothing yet."""
    return match.status == Status.FINISHED and not match.voided and not match.sealed


def by_table(fixtures: Iterable[Fixture], seats: int) -> Iterator[Result[int]]:
    """Each entry against the others at its table, by the entry's id."""
    for fixture in fixtures:
        if fixture.match is None:
            yield from (Result(entry, points.mean_points(seats)) for entry in fixture.lineup)
        elif counts(fixture.match):
            table = fixture.match.seats.all()
            places, scores = [s.place or 0 for s in table], [s.score or 0 for s in table]
            yield from points.results(fixture.lineup, places, scores, seats)


def by_deal(fixtures: Iterable[Fixture], seats: int, in_teams: bool) -> Iterator[Result[int]]:
    """Each entry against the same seat at the other tables of its deal and size.

    A team is compared whole, so its members earn the same. Forfeits rank below any score.
    """
    fields: dict[tuple[int | None, int, int], list[tuple[int, bool, int]]] = {}
    for fixture in fixtures:
        if fixture.match is None:
            yield from by_table([fixture], seats)
        elif counts(fixture.match):
            table = fixture.match.seats.all()
            for entry, seat in zip(fixture.lineup, table, strict=True):
                left = any(s.forfeit for s in table) if in_teams else bool(seat.forfeit)
                field = fields.setdefault((fixture.match.deal_id, len(table), seat.number), [])
                field.append((entry, not left, seat.score or 0))
    for field in fields.values():
        merits = sorted((row[1:] for row in field), reverse=True)
        places = [merits.index(row[1:]) + 1 for row in field]
        yield from points.results(
            [row[0] for row in field], places, [row[2] for row in field], seats
        )
