"""The ladder that a league's next season would have, if it began now."""

from collections.abc import Sequence

from leaderboards.competitions import entries
from leaderboards.competitions.models import Competition, Entry, Placement
from leaderboards.leagues import divisions
from leaderboards.leagues.divisions import Division
from leaderboards.leagues.promotion import Group, next_ladder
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
    league: Competition, last: Sequence[Division], entrants: Sequence[Members]
) -> list[Group[Members]]:
    """A team keeps its place while it keeps its name and one of its members."""
    heirs = {(entry.team, entry.pk): side for side in entrants for entry in side}
    played, points = [], {}
    for division in last:
        finished = []
        for side in division.sides:
            kept = (heirs.get((side.team, entry.pk)) for entry in side.entries)
            # Those who have left still took their rank, and an empty side stands for them.
            finished.append(next(filter(None, kept), ()))
            points[finished[-1]] = side.standing.points
        played.append(Group(division.tier, finished))
    return next_ladder(shape(league), entrants, played, points, rostered(league, entrants))


def rostered(league: Competition, entrants: Sequence[Members]) -> dict[Members, int]:
    """A roster's tier is for a first season only: whoever leaves and returns starts again.

    They come in the order of listing, so that who is moved does not hang on who accepted first.
    """
    placed = Placement.objects.filter(entry__competition=league, entry__tier__isnull=False)
    veterans = set(placed.values_list("entry_id", flat=True).distinct())
    listed = sorted(entrants, key=lambda side: min(entry.pk for entry in side))
    tiers = {side: [e.tier for e in side if e.tier and e.pk not in veterans] for side in listed}
    return {side: min(given) for side, given in tiers.items() if given}
