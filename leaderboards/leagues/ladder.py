"""The ladder that a league's next season would have, if it began now."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Max, Q

from leaderboards.competitions import absences, entries
from leaderboards.competitions.models import Competition, Entry, Placement, Stage
from leaderboards.leagues import divisions
from leaderboards.leagues.divisions import Division
from leaderboards.leagues.promotion import Group, Season, next_ladder
from leaderboards.leagues.shape import Shape

Members = tuple[Entry, ...]
"""A team, or one player."""


def shape(league: Competition) -> Shape:
    return Shape(divisions.group_size(league), 2 if league.in_teams else league.seats)


def sides(league: Competition, ready: Sequence[Entry]) -> list[Members]:
    if league.in_teams:
        return [tuple(team) for team in entries.full_teams(ready, league.seats).values()]
    return [(entry,) for entry in ready]


def following(
    league: Competition, season: Stage | None, last: Sequence[Division], entrants: Sequence[Members]
) -> list[Group[Members]]:
    """The ladder after `season`, whose divisions are `last`."""
    number = season.number if season else 0
    missed: dict[int, set[int]] = defaultdict(set)
    recent = absences.of(league).filter(number__gt=number - absences.SEASONS_KEPT)
    for entry, absent in recent.values_list("entry", "number"):
        missed[entry].add(absent)
    gaps = {side: {n for entry in side for n in missed[entry.pk]} for side in entrants}
    away = {side for side in entrants if number + 1 in gaps[side]}
    seasons = [_finish(last, entrants), *_before_absence(league, number, gaps)]
    placed = {side for each in seasons for group in each.groups for side in group.members}
    entrants = [side for side in entrants if side in placed or side not in away]
    if all(side in away for side in entrants):
        return []
    (groups, points, _bottom), listed = seasons[0], rostered(league, entrants)
    return next_ladder(shape(league), entrants, groups, points, listed, seasons[1:], away)


def _finish(
    played: Sequence[Division], entrants: Sequence[Members], bottom: int = 0
) -> Season[Members]:
    """A team keeps its place while it keeps its name and one of its members."""
    heirs = {(entry.team, entry.pk): side for side in entrants for entry in side}
    groups, points = [], {}
    for division in played:
        finished = []
        for side in division.sides:
            kept = (heirs.get((side.team, entry.pk)) for entry in side.entries)
            # Those who have left still took their rank, and an empty side stands for them.
            finished.append(next(filter(None, kept), ()))
            points[finished[-1]] = side.standing.points
        groups.append(Group(division.tier, finished))
    return Season(groups, points, bottom)


def _before_absence(
    league: Competition, number: int, gaps: Mapping[Members, set[int]]
) -> Iterator[Season[Members]]:
    """The last seasons of those who have missed all since by notice, and not too many."""
    for earlier in range(max(1, number - absences.SEASONS_KEPT), number):
        since = set(range(earlier + 1, number + 1))
        back = [
            side
            for side, missed in gaps.items()
            if since <= missed and len(since) + (number + 1 in missed) <= absences.SEASONS_KEPT
        ]
        if back:
            stage = league.stages.get(number=earlier)
            own = stage.placements.filter(entry__in=[entry for side in back for entry in side])
            played = divisions.read(league, Q(stage=stage, division__in=own.values("division")))
            yield _finish(played, back, stage.placements.aggregate(low=Max("tier"))["low"])


def rostered(league: Competition, entrants: Sequence[Members]) -> dict[Members, int]:
    """A roster's tier is for a first season only: whoever leaves and returns starts again.

    They come in the order of listing, so that who is moved does not hang on who accepted first.
    """
    placed = Placement.objects.filter(entry__competition=league, entry__tier__isnull=False)
    veterans = set(placed.values_list("entry_id", flat=True).distinct())
    listed = sorted(entrants, key=lambda side: min(entry.pk for entry in side))
    tiers = {side: [e.tier for e in side if e.tier and e.pk not in veterans] for side in listed}
    return {side: min(given) for side, given in tiers.items() if given}
