"""The areas of one kind of space, and how they could still grow."""

from functools import lru_cache
from typing import NamedTuple

from games.builtin.cities.bots.strong.bits import beside, count, edge_of, flood, tile_at
from games.builtin.cities.rules.scoring import AREA_POINTS


class Sizes(NamedTuple):
    largest: int
    areas: int
    open_areas: int
    """Those that a later tile could touch."""
    largest_open: int
    its_edge: int
    all_open: int
    joinable: int
    """The most spaces that one more tile could join."""


class Gardens(NamedTuple):
    points: int
    most: int
    """Different features in one area."""
    featured: int
    roomy: tuple[int, int, int]
    """The unfinished areas with room for at least 2, 3 and 4 different features."""
    best: tuple[int, int, int]
    """Of the most promising unfinished area: what it has, could hold, and whether it is open."""
    second: tuple[int, int, int]
    missing: int
    """A flag for each kind that the best lacks."""


@lru_cache(maxsize=8192)
def sizes(spaces: int, tiled: int) -> Sizes:
    edge, rest = edge_of(tiled), spaces
    largest = areas = open_areas = largest_open = its_edge = all_open = joinable = 0
    while rest:
        area = flood(rest & -rest, rest)
        rest ^= area
        size, openings = count(area), count(area & edge)
        largest, areas = max(largest, size), areas + 1
        if openings:
            open_areas, all_open = open_areas + 1, all_open + size
            if 2 * size + openings > 2 * largest_open + its_edge:
                largest_open, its_edge = size, openings
    for spot in range(9):
        if not tile_at(spot) & tiled:
            joinable = max(joinable, count(flood(beside(tile_at(spot)), spaces)))
    return Sizes(largest, areas, open_areas, largest_open, its_edge, all_open, joinable)


@lru_cache(maxsize=8192)
def gardens(spaces: int, tiled: int, kinds: tuple[int, int, int, int]) -> Gardens:
    edge, rest, taken = edge_of(tiled), spaces, kinds[0] | kinds[1] | kinds[2] | kinds[3]
    points = most = featured = two = three = four = missing = 0
    best = second = (0, 0, 0)
    while rest:
        area = flood(rest & -rest, rest)
        rest ^= area
        lacks = 0
        for kind in range(4):
            lacks |= int(kinds[kind] & area == 0) << kind
        has = 4 - count(lacks)
        points, most, featured = points + AREA_POINTS[has], max(most, has), featured + (has > 0)
        holds, is_open = min(4, has + count(area & ~taken)), min(count(area & edge), 2)
        if has == 4 or (holds == has and not is_open):
            continue
        two, three, four = two + (holds > 1), three + (holds > 2), four + (holds > 3)
        garden = (has, holds, is_open)
        if _promise(garden) > _promise(best):
            best, second, missing = garden, best, lacks
        elif _promise(garden) > _promise(second):
            second = garden
    return Gardens(points, most, featured, (two, three, four), best, second, missing)


def _promise(garden: tuple[int, int, int]) -> int:
    return 4 * garden[0] + 5 * garden[1] + 2 * garden[2]
