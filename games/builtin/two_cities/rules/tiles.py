"""The tiles in the box. A tile is written as a tiny city: `S`, `EF` side by side, `F/E` stacked."""

from collections.abc import Mapping
from functools import lru_cache

from games.sdk import Cell

Tile = str

SHOP, FACTORY, PARK, OFFICE, HOUSE = "S", "F", "P", "O", "H"
TAVERNS = "DEMB"
BUILDINGS = SHOP + FACTORY + PARK + OFFICE + HOUSE + TAVERNS

SINGLES: tuple[Tile, ...] = tuple(
    SHOP * 16 + FACTORY * 16 + PARK * 16 + OFFICE * 20 + HOUSE * 20 + TAVERNS * 5
)
DUPLEXES: tuple[Tile, ...] = (
    *("EF", "FO", "FS", "HP", "HB", "OH", "OS", "DP", "PF", "PO", "SM", "SH"),
    *("F/E", "F/O", "H/O", "H/S", "O/P", "O/S", "D/H", "P/F", "P/H", "M/P", "S/F", "S/B"),
)


@lru_cache(maxsize=4096)
def cover(tile: Tile, x: int, y: int) -> Mapping[Cell, str]:
    """The buildings of a tile whose top left cell is at x, y."""
    return {
        (x + right, y + down): building
        for down, row in enumerate(tile.split("/"))
        for right, building in enumerate(row)
    }
