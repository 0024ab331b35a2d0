"""What a seat can do. `x` and `y` count spaces, from the top left one of its starting tile."""

from typing import Annotated

from msgspec import Meta

from games.builtin.cities.rules.market import Row
from games.sdk import BaseMove, Name, Number


class Choose(BaseMove, frozen=True, tag="choose"):
    """Begin the city with one of the starting tiles."""

    tile: Name


class Take(BaseMove, frozen=True, tag="take"):
    """Take all that a slot holds. A card needs no placing, so taking one ends the turn."""

    row: Row
    slot: Number


class Lay(BaseMove, frozen=True, tag="lay"):
    """Lay the tile in hand with its top left space at x, y, after quarter turns clockwise."""

    x: Number
    y: Number
    rotation: Annotated[int, Meta(ge=0, le=3)]


class Place(BaseMove, frozen=True, tag="place"):
    item: Name
    x: Number
    y: Number


class Discard(BaseMove, frozen=True, tag="discard"):
    item: Name


class Undo(BaseMove, frozen=True, tag="undo"):
    """Take back this turn's latest tile, placement or discard."""


class End(BaseMove, frozen=True, tag="end"):
    """End the turn. What is still in hand has no legal space, and is discarded."""


Step = Lay | Place | Discard
Move = Choose | Take | Lay | Place | Discard | Undo | End
