"""What teams earn, which meet over a deal as players do at a table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from leaderboards.competitions import outcomes, points
from leaderboards.competitions.models import Fixture
from leaderboards.competitions.points import Result


def results(fixtures: Iterable[Fixture], group_size: int) -> Iterator[Result[int]]:
    """The same for each member. A team of which anyone forfeited ranks below any score."""
    deals: dict[int | None, dict[Fixture, tuple[bool, int]]] = defaultdict(dict)
    for fixture in fixtures:
        if fixture.match and outcomes.counts(fixture):
            seats = list(fixture.match.seats.all())
            stayed = not any(seat.forfeit for seat in seats)
            deals[fixture.match.deal_id][fixture] = stayed, seats[0].score or 0
    for merits in deals.values():
        order = sorted(merits.values(), reverse=True)
        places = [order.index(merit) + 1 for merit in merits.values()]
        scores = [score for _, score in merits.values()]
        for team in points.results(list(merits), places, scores, group_size):
            for entry in team.who.lineup:
                yield Result(entry, team.points, team.place, team.share)
