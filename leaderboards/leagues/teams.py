"""What teams earn, which meet over a deal as players do at a table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from leaderboards.competitions import outcomes, points
from leaderboards.competitions.models import Fixture
from leaderboards.competitions.points import Result


def results(fixtures: Iterable[Fixture], group_size: int) -> Iterator[Result[int]]:
    """The same for each member. A team of which anyone forfeited earns last place."""
    deals: dict[int | None, list[tuple[Fixture, int, bool]]] = defaultdict(list)
    for fixture in fixtures:
        if fixture.match and outcomes.counts(fixture):
            seats = list(fixture.match.seats.all())
            left = any(seat.forfeit for seat in seats)
            deals[fixture.match.deal_id].append((fixture, seats[0].score or 0, left))
    for deal in deals.values():
        tables, scores, forfeits = zip(*deal, strict=True)
        for team in points.by_score(tables, scores, forfeits, group_size):
            for entry in team.who.lineup:
                yield Result(entry, team.points, team.place, team.share, team.forfeit)
