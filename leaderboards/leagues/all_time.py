"""A league's all-time table, over its finished seasons.

Points of different tiers cannot be compared, so only the top tier's count. That also leaves the
rest to sums in the database, however large the league is.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, Min, Q

from leaderboards.competitions import versions
from leaderboards.competitions.models import Competition, Fixture, FixtureSeat, Placement
from leaderboards.leagues import history


class Record(NamedTuple):
    rank: int
    entry: int
    titles: int
    top_points: Fraction
    best_tier: int
    seasons: int
    played: int
    wins: int


def table(league: Competition) -> list[Record]:
    """Best first: by titles, top-tier points, best tier and wins. Equals share a rank."""
    version = versions.of(league)
    return versions.cached(("all time", league.pk), version, lambda: _table(league))


def _table(league: Competition) -> list[Record]:
    seasons = list(league.stages.exclude(finished_at=None))
    titles, points = Counter[int](), defaultdict[int, Fraction](Fraction)
    for division in history.top_divisions(league, seasons):
        for row, entry in division.rows:
            titles[entry.pk] += row.leads
            points[entry.pk] += row.points
    seats = FixtureSeat.objects.filter(
        fixture__stage__in=seasons, fixture__status=Fixture.Status.COUNTED
    )
    won = Q(place=1) & (Q(forfeit=False) | Q(fixture__places_ruled=True))
    counted = (
        seats.order_by().values_list("entry").annotate(Count("id"), wins=Count("id", filter=won))
    )
    matches = {entry: (played, 0 if league.in_teams else wins) for entry, played, wins in counted}
    placed = Placement.objects.filter(stage__in=seasons).order_by("entry_id").values_list("entry")
    records = [
        Record(0, entry, titles[entry], points[entry], best, count, *matches.get(entry, (0, 0)))
        for entry, best, count in placed.annotate(Min("tier"), Count("id"))
    ]

    def merit(record: Record) -> tuple[int, Fraction, int, int]:
        return -record.titles, -record.top_points, record.best_tier, -record.wins

    ranks: dict[object, int] = {}
    return [
        record._replace(rank=ranks.setdefault(merit(record), number))
        for number, record in enumerate(sorted(records, key=merit), 1)
    ]
