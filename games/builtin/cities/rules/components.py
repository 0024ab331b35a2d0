"""What is in the box. A tile is its four spaces, clockwise from the top left."""

from collections import Counter

Tile = str
Item = str
"""A piece, by its colour, or a feature."""

LOTS = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}
GROUNDS = LOTS | {"w": "water", "p": "park"}
COLOURS = tuple(LOTS.values())

PARK_FEATURES = {"tree": 6, "fountain": 5, "carousel": 4, "kiosk": 3}
WATER_FEATURES = {"sailboat": 6, "ship": 5, "dolphins": 4, "lighthouse": 3}
LOT_FEATURES = {"monument": 6, "wild": 6}
FEATURES_OF = {"park": tuple(PARK_FEATURES), "water": tuple(WATER_FEATURES)}

FEATURES: tuple[Item, ...] = tuple(
    Counter(PARK_FEATURES | WATER_FEATURES | LOT_FEATURES).elements()
)
PIECES: tuple[Item, ...] = tuple(colour for colour in COLOURS for _ in range(25))

STARTING_TILES: tuple[Tile, ...] = ("RYGp", "BBYw", "GBpw", "RRwp")
"""Best first. Later seats choose first, which makes up for the first seat's star."""
STARTING_TILES_V1: tuple[Tile, ...] = ("RYpw", "YGpw", "GBpw", "BRpw")
TILES: tuple[Tile, ...] = (
    *("RYwp", "RGwp", "RBwp", "YGwp", "YBwp", "GBwp"),
    *("RwYp", "RwGp", "RwBp", "YwGp", "YwBp", "GwBp"),
    *("RRpw", "YYpw", "GGpw", "BBpw"),
    *("Rwwp", "Rpww", "Ywwp", "Ypww", "Gwwp", "Gpww", "Bwwp", "Bpww"),
    *("Rppw", "Rwpp", "Yppw", "Ywpp", "Gppw", "Gwpp", "Bppw", "Bwpp"),
)

CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def turned(tile: Tile, rotation: int) -> Tile:
    """After that many quarter turns clockwise, from 0 to 3."""
    return tile[4 - rotation :] + tile[: 4 - rotation]
