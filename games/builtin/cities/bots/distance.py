"""How far a city is from an objective."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from games.builtin.cities.bots import ladders
from games.builtin.cities.bots.effort import DONE, NEVER, Ladder, Takes, rounds, total
from games.builtin.cities.bots.gardens import KINDS, Garden, gardens, planting
from games.builtin.cities.bots.ladders import GIVEN_LOT, SPACE
from games.builtin.cities.bots.site import Site, buildings_of
from games.builtin.cities.rules.city import FLOORS
from games.builtin.cities.rules.components import COLOURS, FEATURES_OF
from games.builtin.cities.rules.measures import (
    EmptyColours,
    Layers,
    Line,
    LotGroup,
    Pattern,
    Span,
    Variety,
    rotations,
)
from games.builtin.cities.rules.objectives import Objective
from games.builtin.cities.rules.spaces import Spaces, areas, beside, bounds, each

PLACED_LOT = 1.2
"""A lot of any colour on one given space."""
PLACED_PIECE = 0.65
"""For one of several given lots."""
MISSING_COLOUR = 1.1
"""A lot of any colour that is still wanted."""
WILD = 3.5


def distance(objective: Objective, site: Site) -> Takes:
    """`DONE` exactly when the city meets it."""
    need, city = objective.need, site.city
    match objective.measure:
        case Span(of):
            return _span(city.where(of), site.room, need)
        case Line(of):
            return _pattern(((of,) * need,), site.levels, site.room)
        case Pattern(rows):
            return _pattern(rows, site.levels, site.room)
        case Variety(kinds, around) if kinds == FEATURES_OF[around]:
            return _planted(gardens(city.where(around), KINDS[around](city), site.edge), need)
        case Variety(kinds, around) if wanted := buildings_of(kinds[0]):
            return _colours_around(site, city.where(around), wanted[1].start, need)
        case EmptyColours() as measure:
            return Takes(max(need - measure(city).count, 0) * MISSING_COLOUR)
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
def _planted(found: tuple[Garden, ...], need: int) -> Takes:
    return _nearest(_first(planting(garden), need - garden[0]) for garden in {*found, (0, 0, True)})


def _colours_around(site: Site, terrain: Spaces, height: int, need: int) -> Takes:
    colours = [site.lots_in(colour) for colour in COLOURS]
    floors = [getattr(site.city, floor) for floor in FLOORS[:height]]

    def around(area: Spaces) -> Takes:
        near = beside(area)
        if not area & site.edge and (near & site.lots).bit_count() < need:
            return NEVER
        there = [lots & near for lots in colours if lots & near]
        built = sorted([len([floor for floor in floors if floor & lots]) for lots in there])
        pieces = (need * height - sum(built[-need:])) * PLACED_PIECE
        lots = max(need - len(there), 0)
        if area & site.edge:
            return Takes(lots * MISSING_COLOUR, 0, pieces)
        return Takes(0, lots * WILD, pieces)

    return _nearest(map(around, areas(terrain)))


def _quarter(site: Site, group: Spaces, need: int) -> Takes:
    missing = need - group.bit_count()
    if missing <= 0:
        return DONE
    if group & site.edge:
        return Takes(missing * GIVEN_LOT)
    return Takes(0, missing * WILD) if beside(group) & site.city.empty else NEVER


@lru_cache(maxsize=4096)
def _span(terrain: Spaces, room: Spaces, need: int) -> Takes:
    ways = []
    for reach in areas(terrain | room):
        if min(map(len, bounds(reach))) < need:
            continue
        for area in areas(terrain & reach):
            spaces = 0
            for now, soon in zip(bounds(area), bounds(area | beside(area) & room), strict=True):
                # An end that does not face open ground has to be led round.
                if len(now) < need:
                    spaces += need - len(now) + (soon == now)
            ways.append(Takes(spaces * SPACE))
    return _nearest(ways)


@lru_cache(maxsize=8192)
def _pattern(
    rows: tuple[tuple[Layers, ...], ...], levels: tuple[Spaces, ...], room: Spaces
) -> Takes:
    ways = set()
    for shape in _shapes(rows):
        parts = [(sum(levels[: high.stop]) >> shift, shift, high.start) for shift, high in shape]
        # filled[n] holds each corner from which more than n of the lots are there.
        corners, filled = -1, [0] * len(parts)
        for fit, shift, _ in parts:
            corners &= fit | room >> shift
            filled = [now | fewer & fit for fewer, now in pairwise([-1, *filled])]
        for corner in each(next((corners & n for n in reversed(filled) if corners & n), 0)):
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
