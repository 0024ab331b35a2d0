"""The map: its trees, and where cones, misses and Bonus tiles may go. City Hall is at 0, 0."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from games.sdk import Cell, around, neighbours, once_a_state

Facing = Literal["north", "east", "south", "west"]
WAYS: dict[Facing, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

TITLES = {60: "cheated", 50: "link", 40: "wow", 30: "cool", 0: "bizarre"}


class Place(Struct, frozen=True):
    name: str
    x: int
    y: int
    kind: Literal["hall", "start", "match", "miss", "bonus"]
    round: int = 0
    facing: Facing | None = None
    """Where a Bonus tile's coloured edge points. The whole line beyond it is closed."""

    @property
    def cell(self) -> Cell:
        return self.x, self.y


City = tuple[Place, ...]


def trees(city: City) -> int:
    built = _built(city)
    return sum(((x + 1, y) in built) + ((x, y + 1) in built) for x, y in built)


def title(trees: int) -> str:
    return next(name for least, name in TITLES.items() if trees >= least)


def beside(city: City, cell: Cell) -> list[Place]:
    """A tile on that cell would complete one tree with each of these."""
    sides = neighbours(cell)
    return [place for place in city if place.cell in sides]


def obstacle(city: City, cell: Cell) -> str | None:
    """Why nothing at all may go there."""
    if cell in _built(city):
        return "spot_taken"
    if any(p.facing and _in_line(p.cell, p.facing, cell) for p in city):
        return "line_closed"
    return None


def side_spots(city: City) -> list[Cell]:
    return [cell for cell in sorted(around(_built(city))) if not obstacle(city, cell)]


def corner_spots(city: City) -> list[Cell]:
    """Those that touch the city by a corner, and by no side."""
    built = _built(city)
    corners = {(x + dx, y + dy) for x, y in built for dx in (-1, 1) for dy in (-1, 1)}
    return [cell for cell in sorted(corners - around(built)) if not obstacle(city, cell)]


def clear_ways(city: City, cell: Cell) -> Iterator[Facing]:
    return (way for way in WAYS if not any(_in_line(cell, way, place.cell) for place in city))


@once_a_state
def _built(city: City) -> frozenset[Cell]:
    return frozenset(place.cell for place in city)


def _in_line(origin: Cell, way: Facing, cell: Cell) -> bool:
    (dx, dy), x, y = WAYS[way], cell[0] - origin[0], cell[1] - origin[1]
    return x * dy == y * dx and x * dx + y * dy > 0
