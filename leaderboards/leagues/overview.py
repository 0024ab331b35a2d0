"""What a division's page needs to know of the whole season: the ladder, and who changes tier."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language

from leaderboards.competitions import entries, versions
from leaderboards.competitions.models import Competition, Placement, Stage
from leaderboards.leagues import divisions, ladder


class Rung(NamedTuple):
    number: int
    tier: int
    name: str
    leader: str
    """Empty until a match has counted."""


class Overview(NamedTuple):
    rungs: list[Rung]
    next_tiers: dict[int, int]
    """By entry, the tier that followed this season, or that would if the next began now.

    The forecast is the real draw, so it allows for those who have joined and left since.
    """


def overview(league: Competition, season: Stage) -> Overview:
    """It takes every result of the season, so it is kept until something that it rests on moves."""
    grounds = get_language(), season.started_at, versions.of(league)
    return _overview(league, season, hash(repr(grounds)))


@lru_cache(maxsize=64)
def _overview(league: Competition, season: Stage, grounds: int) -> Overview:
    tables, rungs = divisions.of_season(league, season), []
    for division in tables:
        first = division.sides[0]
        leader = first.name if first.standing.leads else ""
        rungs.append(Rung(division.number, division.tier, division.name, leader))
    following = Placement.objects.filter(stage__competition=league, stage__number=season.number + 1)
    tiers = dict(following.values_list("entry_id", "tier"))
    if not (tiers or league.over):
        sides = ladder.sides(league, entries.ready(league))
        for group in ladder.following(league, season, tables, sides):
            tiers |= {e.pk: group.tier for side in (*group.members, *group.away) for e in side}
    return Overview(rungs, tiers)
