"""The tables of divisions as they stand, read in a few queries however many they are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Prefetch, Q

from accounts.models import Player
from games.models import Seat
from leaderboards.competitions import outcomes, points
from leaderboards.competitions.models import Competition, Entry, Fixture, Stage
from leaderboards.competitions.points import Result, Standing
from leaderboards.leagues import teams
from leaderboards.leagues.models import Placement

GROUP_SIZE = 7


class Side(NamedTuple):
    """What is ranked and promoted: one player, or a whole team."""

    team: str
    entries: list[Entry]
    standing: Standing[int]
    """That of its first entry. A team's members all earn the same."""

    @property
    def name(self) -> str:
        return self.team or self.entries[0].player.username

    @property
    def player(self) -> Player | None:
        return None if self.team else self.entries[0].player

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Division:
    stage_id: int
    number: int
    tier: int
    name: str
    sides: list[Side]
    """Best first. Of those who are level on everything, the first to have joined."""
    fixtures: list[Fixture]

    @property
    def rows(self) -> list[tuple[Standing[int], Entry]]:
        return [(side.standing, entry) for side in self.sides for entry in side.entries]


def group_size(league: Competition) -> int:
    return league.group_size or GROUP_SIZE


def of_season(league: Competition, season: Stage) -> list[Division]:
    return read(league, Q(stage=season))


def read(league: Competition, which: Q) -> list[Division]:
    """By season, and then from the top. `which` may speak of `stage` and of `division`."""
    placed: dict[tuple[int, int], list[Placement]] = defaultdict(list)
    for placement in _placements(which):
        placed[placement.stage_id, placement.division].append(placement)
    fixtures: dict[tuple[int, int], list[Fixture]] = defaultdict(list)
    for fixture in _fixtures(league, which):
        fixtures[fixture.stage_id, fixture.division].append(fixture)
    return [_division(league, placed[key], fixtures[key]) for key in sorted(placed)]


def results(league: Competition, fixtures: Iterable[Fixture]) -> Iterator[Result[int]]:
    if league.in_teams:
        return teams.results(fixtures, group_size(league))
    return outcomes.by_table(fixtures, league.seats)


def _division(league: Competition, placed: list[Placement], fixtures: list[Fixture]) -> Division:
    members: dict[str | int, list[Placement]] = defaultdict(list)
    for placement in placed:
        members[placement.team or placement.entry_id].append(placement)
    led = {own[0].entry_id: own for own in members.values()}
    earned = (result for result in results(league, fixtures) if result.who in led)
    sides = [
        Side(led[row.who][0].team, [each.entry for each in led[row.who]], row)
        for row in points.standings(led, earned)
    ]
    first = placed[0]
    return Division(first.stage_id, first.division, first.tier, first.name, sides, fixtures)


# Reading a column costs more than all the arithmetic, and a large season has thousands of rows.


def _placements(which: Q) -> Iterable[Placement]:
    own = ["stage_id", "tier", "division", "name", "team"]
    entry = ["entry__state", "entry__team", "entry__player__username", "entry__player__is_bot"]
    found = Placement.objects.filter(which).select_related("entry__player").only(*own, *entry)
    return found.order_by("entry__joined_at", "entry_id")


def _fixtures(league: Competition, which: Q) -> Iterable[Fixture]:
    own = ["stage_id", "division", "lineup"]
    match = [f"match__{name}" for name in ("status", "voided", "sealed", "deal_id", "places_ruled")]
    seats = Seat.objects.only("match_id", "number", "place", "score", "forfeit")
    found = Fixture.objects.filter(which).select_related("match").only(*own, *match)
    # Only teams play sealed matches, and those count once their season has ended.
    stage = ["stage"] if league.in_teams else []
    return found.prefetch_related(Prefetch("match__seats", seats), *stage)
