"""The tables of divisions as they stand, read in a few queries however many they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import Player
from leaderboards.competitions import fixtures, points, versions
from leaderboards.competitions.models import (
    GROUP_SIZE,
    Competition,
    Entry,
    Fixture,
    Placement,
    Stage,
)
from leaderboards.competitions.points import Result, Standing
from leaderboards.competitions.sittings import Sitting
from leaderboards.rulings import adjustments
from leaderboards.rulings.models import Ruling


class Side(NamedTuple):
    """What is ranked and promoted: one player, or a whole team."""

    team: str
    entries: list[Entry]
    standing: Standing[int]
    """That of its first entry. A team's members all earn the same."""

    @property
    def name(self) -> str:
        return self.team or self.entries[0].name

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
    sittings: list[Sitting]

    @property
    def rows(self) -> list[tuple[Standing[int], Entry]]:
        return [(side.standing, entry) for side in self.sides for entry in side.entries]


def group_size(league: Competition) -> int:
    return league.group_size or GROUP_SIZE


def of_season(league: Competition, season: Stage) -> list[Division]:
    return read(league, Q(stage=season))


def cached(league: Competition, season: Stage) -> list[Division]:
    """As `of_season`, for readers. It is worked out once for each change."""
    version = versions.of(league), season.started_at
    return versions.cached(("season", season.pk), version, lambda: of_season(league, season))


def read(league: Competition, which: Q) -> list[Division]:
    """Divisions by season, and then from the top. `which` may filter `stage` and `division`."""
    return read_across(lambda _stage: league, which, adjustments.in_force(league))


def read_across(
    league_of: Callable[[int], Competition], which: Q, rulings: QuerySet[Ruling]
) -> list[Division]:
    """As `read`, for the seasons of several leagues, given by their ids."""
    placed: dict[tuple[int, int], list[Placement]] = defaultdict(list)
    for placement in _placements(which):
        placed[placement.stage_id, placement.division].append(placement)
    sittings: dict[tuple[int, int], list[Sitting]] = defaultdict(list)
    for sitting in fixtures.read(Fixture.objects.filter(which)):
        sittings[sitting.stage, sitting.division].append(sitting)
    added = adjustments.totals(rulings)
    return [
        _division(league_of(key[0]), placed[key], sittings[key], added) for key in sorted(placed)
    ]


def results(league: Competition, sittings: Iterable[Sitting]) -> Iterator[Result[int]]:
    return (_by_team if league.in_teams else points.by_table)(sittings, league.prizes)


def _by_team(sittings: Iterable[Sitting], full: points.Prizes) -> Iterator[Result[int]]:
    """Teams meet over a deal as players do at a table, and each member earns the same.

    A team of which anyone forfeited earns last place.
    """
    deals: dict[int | None, list[Sitting]] = defaultdict(list)
    for sitting in sittings:
        if sitting.status == "counted":
            deals[sitting.deal].append(sitting)
    for deal in deals.values():
        scores, forfeits = [s.scores[0] for s in deal], [any(s.forfeits) for s in deal]
        for team in points.by_score([s.lineup for s in deal], scores, forfeits, full):
            for entry in team.who:
                yield Result(entry, team.points, team.place, team.share, team.forfeit)


def _division(
    league: Competition,
    placed: list[Placement],
    sittings: list[Sitting],
    added: Mapping[tuple[int | None, int], Fraction],
) -> Division:
    members: dict[str | int, list[Placement]] = defaultdict(list)
    for placement in placed:
        members[placement.team or placement.entry_id].append(placement)
    led = {own[0].entry_id: own for own in members.values()}
    earned = (result for result in results(league, sittings) if result.who in led)
    adjusted = {
        leader: sum((added.get((p.stage_id, p.entry_id), Fraction()) for p in own), Fraction())
        for leader, own in led.items()
    }
    sides = [
        Side(led[row.who][0].team, [each.entry for each in led[row.who]], row)
        for row in points.standings(led, earned, adjusted)
    ]
    first = placed[0]
    return Division(first.stage_id, first.division, first.tier, first.name, sides, sittings)


def _placements(which: Q) -> Iterable[Placement]:
    """Only the columns needed: reading one costs more than all the arithmetic."""
    own = ["stage_id", "tier", "division", "name", "team"]
    entry = ["entry__state", "entry__team", "entry__entered_as"]
    entry += ["entry__player__username", "entry__player__is_bot"]
    found = Placement.objects.filter(which).select_related("entry__player").only(*own, *entry)
    return found.order_by("entry__joined_at", "entry_id")
