"""Across seasons: who won, and where one player has been."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q

from leaderboards.competitions.models import Competition, Entry, Placement, Stage
from leaderboards.leagues import divisions
from leaderboards.leagues.divisions import Division, Side


class Title(NamedTuple):
    season: Stage
    winners: list[Side]


class Step(NamedTuple):
    season: Stage
    division: Division
    side: Side


def titles(league: Competition, seasons: Sequence[Stage]) -> list[Title]:
    """Each season's champions. Nobody wins with no match that counted, or on forfeits."""
    won: dict[int, list[Side]] = {season.pk: [] for season in seasons}
    top = Placement.objects.filter(stage__in=seasons, tier=1)
    for division in _read(league, list(top.values_list("stage_id", "division").distinct())):
        won[division.stage_id] += [side for side in division.sides if side.standing.leads]
    return [Title(season, won[season.pk]) for season in seasons]


def path(league: Competition, entry: Entry, placements: Sequence[Placement]) -> list[Step]:
    """One step for each of these placements of the entry."""
    places = [(placement.stage_id, placement.division) for placement in placements]
    found = {division.stage_id: division for division in _read(league, places)}
    return [
        Step(placement.stage, found[placement.stage_id], side)
        for placement in placements
        for side in found[placement.stage_id].sides
        if entry in side.entries
    ]


def _read(league: Competition, places: Sequence[tuple[int, int]]) -> list[Division]:
    numbers: dict[int, list[int]] = {}
    for stage, division in places:
        numbers.setdefault(stage, []).append(division)
    each = (Q(stage=stage, division__in=own) for stage, own in numbers.items())
    return divisions.read(league, reduce(or_, each, Q(pk__in=[])))
