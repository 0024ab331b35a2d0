"""What a seat can do. `x` and `y` name a tile's top left cell."""

from msgspec.structs import force_setattr

from games.sdk import BaseMove, Name, Number


class Pick(BaseMove, frozen=True, tag="pick"):
    """Take two tiles from the hand, in secret."""

    tiles: tuple[Name, Name]

    def __post_init__(self) -> None:
        # The same two tiles in either order are the same move.
        force_setattr(self, "tiles", tuple(sorted(self.tiles)))


class Place(BaseMove, frozen=True, tag="place"):
    tile: Name
    city: Number
    x: Number
    y: Number


class Suggest(BaseMove, frozen=True, tag="suggest"):
    """Show a ghost of a tile that `owner`, this seat or its partner, has yet to place."""

    owner: Number
    tile: Name
    city: Number
    x: Number
    y: Number


class Withdraw(BaseMove, frozen=True, tag="withdraw"):
    """Take this seat's suggestion for one of `owner`'s tiles off a city."""

    owner: Number
    city: Number


Move = Pick | Place | Suggest | Withdraw
