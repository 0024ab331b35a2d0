"""How far a city is from an objective."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations, permutations

from games.bots.cities import ladders
from games.bots.cities.effort import DONE, NEVER, Ladder, Takes, rounds, total
from games.bots.cities.gardens import KINDS, gardens, planting
from games.bots.cities.ladders import GIVEN_LOT, LOT_FEATURE, SPACE
from games.bots.cities.site import Heights, Site, buildings_of
from games.rules.cities.components import COLOURS, FEATURES_OF
from games.rules.cities.measures import (
    EmptyColours,
    Layers,
    Line,
    LotGroup,
    Pattern,
    Span,
    Unalike,
    Variety,
    rotations,
)
from games.rules.cities.objectives import Objective
from games.rules.cities.spaces import Spaces, areas, beside, bounds, each

PLACED_LOT = 1.4
"""A lot of any colour on one given space."""
PLACED_PIECE = 0.8
"""For one of several given lots."""

_TERRAIN_OF = {features: terrain for terrain, features in FEATURES_OF.items()}


def distance(objective: Objective, site: Site) -> Takes:
    """`DONE` exactly when the city meets it."""
    need, city = objective.need, site.city
    match objective.measure:
        case Line(of):
            return _pattern(((of,) * need,), site.levels, site.room)
        case Pattern(rows):
            return _pattern(rows, site.levels, site.room)
        case Span(of):
            return _span(city.where(of), site.room, need)
        case Variety(kinds, around) if terrain := _TERRAIN_OF.get(kinds):
            features = KINDS[terrain](city)
            if around is None:
                found = ((len([kind for kind in features if kind]), 4, True),)
                return _planted(found, need)
            return _planted(gardens(city.where(terrain), features, site.edge), need)
        case Variety(kinds, None) if wanted := buildings_of(kinds[0]):
            return _heights(site.heights(site.lots_in(wanted[0])), need)
        case Variety(_, str(around)):
            return _colours_around(site, city.where(around), need)
        case Unalike():
            return _unalike(tuple([_levels(site, colour) for colour in COLOURS]), need)
        case EmptyColours() as measure:
            return Takes(max(need - measure(city).count, 0) * GIVEN_LOT * 0.7)
        case LotGroup():
            groups = (area for c in COLOURS for area in areas(city.where(c) | city.wild))
            return _nearest(_quarter(site, group, need) for group in groups)
    have, steps = ladders.ladder(objective.measure, site)
    return _first(steps, need - have)


def _nearest(ways: Iterable[Takes]) -> Takes:
    return min(ways, key=rounds, default=NEVER)


@lru_cache(maxsize=8192)
def _first(steps: Ladder, missing: int) -> Takes:
    return total(steps[: max(missing, 0)]) if missing <= len(steps) else NEVER


@lru_cache(maxsize=8192)
def _planted(found: tuple[tuple[int, int, bool], ...], need: int) -> Takes:
    return _nearest(_first(planting(garden), need - garden[0]) for garden in {*found, (0, 0, True)})


@lru_cache(maxsize=4096)
def _heights(heights: Heights, need: int) -> Takes:
    return _nearest(total(ladders.raised(heights, t)) for t in combinations((4, 3, 2, 1), need))


def _levels(site: Site, colour: str) -> tuple[bool, ...]:
    lots = site.lots_in(colour)
    return tuple([level & lots > 0 for level in site.levels])


@lru_cache(maxsize=8192)
def _unalike(colours: tuple[tuple[bool, ...], ...], need: int) -> Takes:
    red, yellow, green, blue = map(_to_each_height, colours)
    pieces = min(
        sum(sorted((red[r], yellow[y], green[g], blue[b]))[:need])
        for r, y, g, b in permutations(range(4))
    )
    return Takes(0, 0, pieces * PLACED_PIECE)


@cache
def _to_each_height(levels: tuple[bool, ...]) -> list[int]:
    """In pieces, with two more for a lot that is not there yet."""
    return [
        next((target - height for height in range(target, -1, -1) if levels[height]), target + 2)
        for target in range(1, 5)
    ]


def _colours_around(site: Site, terrain: Spaces, need: int) -> Takes:
    built, colours = site.city.building, [site.lots_in(colour) for colour in COLOURS]

    def around(area: Spaces) -> Takes:
        near = beside(area)
        there = [lots & near for lots in colours if lots & near]
        pieces = max(need - len([lots for lots in there if lots & built]), 0) * PLACED_PIECE
        lots = max(need - len(there), 0)
        if area & site.edge:
            return Takes(lots * GIVEN_LOT, 0, pieces)
        return NEVER if (near & site.lots).bit_count() < need else Takes(0, lots * 4, pieces)

    return _nearest(map(around, areas(terrain)))


def _quarter(site: Site, group: Spaces, need: int) -> Takes:
    missing = need - group.bit_count()
    if missing <= 0:
        return DONE
    if group & site.edge:
        return Takes(missing * GIVEN_LOT)
    return Takes(0, missing * 1.5 * LOT_FEATURE) if beside(group) & site.city.empty else NEVER


@lru_cache(maxsize=4096)
def _span(terrain: Spaces, room: Spaces, need: int) -> Takes:
    ways = []
    for reach in areas(terrain | room):
        for area in areas(terrain & reach):
            next_, sizes = area | beside(area) & room, bounds(area)
            for now, soon, ever in zip(sizes, bounds(next_), bounds(reach), strict=True):
                if len(now) >= need:
                    return DONE
                if next_ != area and len(ever) >= need:
                    # An end that does not face open ground has to be led round.
                    blocked = min(need - len(now), 2) - (len(soon) - len(now))
                    ways.append(Takes((need - len(now) + max(blocked, 0)) * SPACE))
    return _nearest(ways)


@lru_cache(maxsize=8192)
def _pattern(
    rows: tuple[tuple[Layers, ...], ...], levels: tuple[Spaces, ...], room: Spaces
) -> Takes:
    ways = set()
    for shape in _shapes(rows):
        parts = [(sum(levels[: high.stop]) >> shift, shift, high.start) for shift, high in shape]
        corners, once, twice = -1, 0, 0
        for fit, shift, _ in parts:
            corners &= fit | room >> shift
            once, twice = once | fit, twice | once & fit
        for corner in each(corners & twice or corners & once):
            lots = pieces = 0
            for fit, shift, least in parts:
                lots += not corner & fit
                pieces += least
                for height in range(1, 5):
                    if levels[height] & corner << shift:
                        pieces -= min(height, least)
                        break
            ways.add((lots, pieces))
    return _nearest(Takes(lots * PLACED_LOT, 0, n * PLACED_PIECE) for lots, n in sorted(ways))


@cache
def _shapes(rows: tuple[tuple[Layers, ...], ...]) -> list[list[tuple[int, range]]]:
    """Each rotation, as the shift and the wanted heights of each building."""
    return [
        [(shift, wanted[1]) for shift, layers in shape if (wanted := buildings_of(layers))]
        for shape in rotations(rows)
    ]
