"""A city's shape, and where a tile may join it. Its first tile lies at 0, 0."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import product

from msgspec import Struct

from games.builtin.two_cities.rules.tiles import Tile, cover
from games.sdk import Cell, around, span

SIDE = 4

Grid = Mapping[Cell, str]


class Piece(Struct, frozen=True, cache_hash=True):
    """A tile in a city, with who put it there and on which turn."""

    tile: Tile
    x: int
    y: int
    seat: int
    step: int


City = tuple[Piece, ...]


@lru_cache(maxsize=1024)
def grid_of(city: City) -> Grid:
    return {cell: b for piece in city for cell, b in cover(piece.tile, piece.x, piece.y).items()}


def obstacle(built: Collection[Cell], tile: Tile, x: int, y: int) -> str | None:
    """Why the tile cannot go there, as a code, or None if it can."""
    cells = cover(tile, x, y)
    if not built:
        return None if (x, y) == (0, 0) else "first_tile_at_origin"
    if any(cell in built for cell in cells):
        return "cell_taken"
    if around(cells).isdisjoint(built):
        return "not_touching"
    if span([*built, *cells]) > SIDE:
        return "city_too_large"
    return None


def spots(built: Collection[Cell], tile: Tile) -> tuple[Cell, ...]:
    """Every place for the tile's top left cell."""
    return _spots(frozenset(built), _outline(tile))


@lru_cache(maxsize=128)
def _outline(tile: Tile) -> Tile:
    """Only the outline matters, so tiles of one shape share an answer."""
    return "/".join("#" * len(row) for row in tile.split("/"))


@lru_cache(maxsize=8192)
def _spots(built: frozenset[Cell], outline: Tile) -> tuple[Cell, ...]:
    if not built:
        return ((0, 0),)
    room = room_of(built)
    near = {(x - dx, y - dy) for x, y in around(built) & room for dx, dy in cover(outline, 0, 0)}
    return tuple(sorted(cell for cell in near if room.issuperset(cover(outline, *cell))))


def room_of(built: Collection[Cell]) -> set[Cell]:
    """The empty cells on which a tile would not make the city too large."""
    xs, ys = zip(*built or [(0, 0)], strict=True)
    return set(product(_within_reach(xs), _within_reach(ys))).difference(built)


def _within_reach(lines: Collection[int]) -> range:
    """The rows, or the columns, that a city on these ones may yet use."""
    return range(max(lines) - SIDE + 1, min(lines) + SIDE)
