"""A set of spaces is an integer with a bit for each, so that a whole city is measured at once.

The starting tile covers 0, 0 to 1, 1, and so no city leaves the square from -4, -4 to 5, 5.
"""

from collections.abc import Iterator
from functools import lru_cache

from games.sdk import Cell

Spaces = int

FIRST, SIDE = -4, 10
RIGHT, DOWN = 1, SIDE + 1
"""Shifts to the next space. Each row ends in a spare bit, so that no shift wraps into the next."""

ROW = (1 << SIDE) - 1
COLUMN = sum(1 << DOWN * y for y in range(SIDE))
EVERYWHERE = ROW * COLUMN
_COLUMNS = [(FIRST + x, COLUMN << x) for x in range(SIDE)]


def at(x: int, y: int) -> Spaces:
    """That one space, or none if it is beyond any city."""
    x, y = x - FIRST, y - FIRST
    return 1 << DOWN * y + x if 0 <= x < SIDE and 0 <= y < SIDE else 0


def first(spaces: Spaces) -> Spaces:
    return spaces & -spaces


def each(spaces: Spaces) -> Iterator[Spaces]:
    """One space at a time, in reading order."""
    while spaces:
        yield (space := spaces & -spaces)
        spaces ^= space


def cell(space: Spaces) -> Cell:
    y, x = divmod(space.bit_length() - 1, DOWN)
    return x + FIRST, y + FIRST


@lru_cache(maxsize=4096)
def cells(spaces: Spaces) -> tuple[Cell, ...]:
    return tuple(map(cell, each(spaces)))


def beside(spaces: Spaces) -> Spaces:
    return (spaces << RIGHT | spaces >> RIGHT | spaces << DOWN | spaces >> DOWN) & EVERYWHERE


@lru_cache(maxsize=4096)
def areas(spaces: Spaces) -> tuple[Spaces, ...]:
    found = []
    while spaces:
        area = first(spaces)
        while (grown := (area | beside(area)) & spaces) != area:
            area = grown
        found.append(area)
        spaces ^= area
    return tuple(found)


@lru_cache(maxsize=4096)
def bounds(spaces: Spaces) -> tuple[range, range]:
    """The columns and the rows that these spaces reach over. There must be a space."""
    xs = [x for x, column in _COLUMNS if spaces & column]
    top, bottom = (first(spaces).bit_length() - 1) // DOWN, (spaces.bit_length() - 1) // DOWN
    return range(xs[0], xs[-1] + 1), range(FIRST + top, FIRST + bottom + 1)


def span(spaces: Spaces) -> int:
    return max(map(len, bounds(spaces))) if spaces else 0
