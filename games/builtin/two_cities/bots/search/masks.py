"""Cities as bit masks, many at once.

A mask has 8 bits a row, with the first tile at 3, 3. No city reaches the last row or column, so a
shift never wraps from one built cell to another. `Cities` has a row of masks for each building.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.builtin.two_cities.rules.city import SIDE, Grid
from games.builtin.two_cities.rules.tiles import BUILDINGS, DUPLEXES, Tile

Masks = NDArray[np.integer[Any]]
Cities = NDArray[np.uint64]
Numbers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

RIGHT, DOWN = 1, 8
_FIRST_COLUMN = 0x0101010101010101

TILES: tuple[Tile, ...] = (*BUILDINGS, *DUPLEXES)
NUMBER = {tile: number for number, tile in enumerate(TILES)}
NO_TILE = len(TILES)
# A single counts as a duplex whose two halves lie on one cell.
_HEAD = np.array([BUILDINGS.index(tile[0]) for tile in TILES])
_TAIL = np.array([BUILDINGS.index(tile[-1]) for tile in TILES])
_STRIDE = np.array([(0, RIGHT, DOWN)[len(tile) - 1] for tile in TILES], np.uint64)


def bit(x: int, y: int) -> int:
    return (x + SIDE - 1) * RIGHT + (y + SIDE - 1) * DOWN


def from_grids(grids: Sequence[Grid]) -> Cities:
    cities = [[0] * len(grids) for _ in BUILDINGS]
    for number, grid in enumerate(grids):
        for cell, building in grid.items():
            cities[BUILDINGS.index(building)][number] |= 1 << bit(*cell)
    return np.array(cities, np.uint64)


def count(masks: Masks) -> NDArray[np.uint8]:
    return np.bitwise_count(masks)


def union(cities: Cities) -> Masks:
    merged: Masks = np.bitwise_or.reduce(cities)
    return merged


def around(masks: Masks) -> Masks:
    return masks << RIGHT | masks >> RIGHT | masks << DOWN | masks >> DOWN


def twice_around(masks: Masks) -> Masks:
    """The cells with two or more neighbours in the mask."""
    east, west, south, north = masks << RIGHT, masks >> RIGHT, masks << DOWN, masks >> DOWN
    return east & west | south & north | (east | west) & (south | north)


def _reach(lines: int) -> list[int]:
    """The rows or columns that a city which stands on these ones may yet use."""
    taken = [line for line in range(8) if lines >> line & 1]
    return [line for line in range(7) if all(abs(line - other) < SIDE for other in taken)]


_COLUMNS = np.array([sum(_FIRST_COLUMN << x for x in _reach(n)) for n in range(256)], np.uint64)
_ROWS = np.array([sum(0xFF << y * DOWN for y in _reach(n)) for n in range(256)], np.uint64)
_LOWEST = np.array([max((n & -n).bit_length() - 1, 0) for n in range(256)], np.uint64)


class Outline:
    """The shape of each city, whatever stands on it."""

    def __init__(self, cities: Cities) -> None:
        self.built = built = union(cities)
        columns = built | built >> 32
        columns |= columns >> 16
        self.columns = ((columns | columns >> 8) & 0xFF).astype(np.intp)
        self.rows = np.packbits(built.view(np.uint8), bitorder="little").astype(np.intp)
        self.room = _COLUMNS[self.columns] & _ROWS[self.rows] & ~built
        self.edge = around(built) & self.room
        self._corner = _LOWEST[self.columns] * RIGHT + _LOWEST[self.rows] * DOWN

    def packed(self, masks: Masks) -> Numbers:
        """As 16 bits, 4 a row from the city's top left corner, to look up in a table."""
        rows = masks >> self._corner
        rows = (rows | rows >> 4) & 0x00FF00FF
        return np.asarray((rows | rows >> 8) & 0xFFFF, np.intp)


def spots(cities: Cities, tiles: Numbers) -> Masks:
    """For each city, where the top left cell of its tile may go."""
    outline, stride = Outline(cities), _STRIDE[tiles]
    fits = outline.room & outline.room >> stride & (outline.edge | outline.edge >> stride)
    return np.where(outline.built, fits, np.uint64(1 << bit(0, 0)))


def each_bit(masks: Masks) -> tuple[Numbers, Numbers]:
    """For every bit that is set, the number of its mask and its place there."""
    found = np.flatnonzero(np.unpackbits(masks.view(np.uint8), bitorder="little").view(np.bool_))
    return found >> 6, found & 63


def built_on(cities: Cities, tiles: Numbers, bits: Numbers) -> Cities:
    grown, each = cities.copy(), np.arange(len(tiles))
    cell = np.uint64(1) << bits.astype(np.uint64)
    grown[_HEAD[tiles], each] |= cell
    grown[_TAIL[tiles], each] |= cell << _STRIDE[tiles]
    return grown
