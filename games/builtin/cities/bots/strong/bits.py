"""A city moved into the corner of a 6x6 grid, so that each layer fits a machine word."""

from functools import lru_cache

Layers = tuple[int, ...]
"""In the order of the fields of `City`."""
Heights = tuple[int, int, int, int, int]

WATER, PARK, RED, BUILT, MONUMENT, WILD, TREE, SAILBOAT = 0, 1, 2, 6, 10, 11, 12, 16

SIDE, DOWN = 6, 7
ROW = (1 << SIDE) - 1
COLUMN = sum(1 << DOWN * y for y in range(SIDE))
GRID = ROW * COLUMN
TILE = 3 | 3 << DOWN

count = int.bit_count


def beside(spaces: int) -> int:
    return (spaces << 1 | spaces >> 1 | spaces << DOWN | spaces >> DOWN) & GRID


@lru_cache(maxsize=16384)
def flood(start: int, within: int) -> int:
    """The areas that hold any of these spaces."""
    area, grown = 0, start & within
    while grown != area:
        area, grown = grown, (grown | beside(grown)) & within
    return area


@lru_cache(maxsize=4096)
def extent(spaces: int) -> tuple[int, int]:
    """How many columns, and how many rows, hold any of these spaces."""
    columns = rows = 0
    for line in range(SIDE):
        columns += spaces & COLUMN << line != 0
        rows += spaces & ROW << DOWN * line != 0
    return columns, rows


@lru_cache(maxsize=1024)
def edge_of(tiled: int) -> int:
    """The spaces that a later tile could touch."""
    columns, rows = extent(tiled)
    sides = (COLUMN if columns < SIDE else 0) | (ROW if rows < SIDE else 0)
    return (beside(GRID ^ tiled) | sides) & tiled


def tile_at(spot: int) -> int:
    """One of the nine, in reading order."""
    return TILE << 2 * (spot % 3 + DOWN * (spot // 3))


def lots_of(city: Layers) -> int:
    return city[RED] | city[RED + 1] | city[RED + 2] | city[RED + 3]


def tiled_of(city: Layers) -> int:
    return lots_of(city) | city[WATER] | city[PARK]


def floors_of(city: Layers) -> tuple[int, int, int, int]:
    return city[BUILT], city[BUILT + 1], city[BUILT + 2], city[BUILT + 3]


def kinds_of(city: Layers, terrain: int) -> tuple[int, int, int, int]:
    first = TREE if terrain == PARK else SAILBOAT
    return city[first], city[first + 1], city[first + 2], city[first + 3]


def heights(city: Layers, lots: int) -> Heights:
    """How many of these lots stand at each height from 0 to 4, leaving out monuments."""
    one, two = count(lots & city[BUILT]), count(lots & city[BUILT + 1])
    three, four = count(lots & city[BUILT + 2]), count(lots & city[BUILT + 3])
    return count(lots & ~city[MONUMENT]) - one, one - two, two - three, three - four, four


def bit(flags: int, number: int) -> int:
    return flags >> number & 1
