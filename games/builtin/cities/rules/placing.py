"""Where tiles, pieces and features may go, and the city once they are there."""

from functools import lru_cache

from msgspec.structs import replace

from games.builtin.cities.rules.city import FLOORS, City
from games.builtin.cities.rules.components import (
    COLOURS,
    CORNERS,
    GROUNDS,
    LOT_FEATURES,
    PARK_FEATURES,
    Item,
    Tile,
)
from games.builtin.cities.rules.spaces import FIRST, SIDE, Spaces, at, beside, span
from games.sdk import Cell, IllegalMove

LONGEST_SIDE = 6


@lru_cache(maxsize=256)
def footprint(x: int, y: int) -> Spaces:
    return sum(at(x + right, y + down) for right, down in CORNERS)


@lru_cache(maxsize=4096)
def tile_spots(tiled: Spaces) -> tuple[Cell, ...]:
    """Every place for a tile's top left space."""
    line = range(FIRST, FIRST + SIDE, 2)
    return tuple((x, y) for y in line for x in line if _obstacle(tiled, x, y) is None)


def require_tile_spot(city: City, x: int, y: int) -> None:
    if reason := _obstacle(city.tiled, x, y):
        raise IllegalMove(reason)


def with_tile(city: City, tile: Tile, x: int, y: int) -> City:
    return replace(city, **{name: getattr(city, name) | new for name, new in _laid(tile, x, y)})


def room_for(city: City, item: Item) -> Spaces:
    if item in COLOURS:
        own: Spaces = getattr(city, item)
        return own & ~(city.monument | city.height_4) | city.wild
    if item in LOT_FEATURES:
        return city.empty
    return (city.park if item in PARK_FEATURES else city.water) & ~city.feature


def require_room(city: City, item: Item, space: Spaces) -> None:
    if space & room_for(city, item):
        return
    if not space & city.tiled:
        raise IllegalMove("no_such_space")
    if item in COLOURS:
        if not space & getattr(city, item):
            raise IllegalMove("wrong_colour")
        raise IllegalMove("under_monument" if space & city.monument else "too_high")
    if item in LOT_FEATURES:
        raise IllegalMove("needs_empty_lot")
    if item in PARK_FEATURES:
        raise IllegalMove("has_feature" if space & city.park else "needs_park")
    raise IllegalMove("has_feature" if space & city.water else "needs_water")


def with_item(city: City, item: Item, space: Spaces) -> City:
    if item not in COLOURS:
        return replace(city, **{item: getattr(city, item) | space})
    if space & city.wild:
        lots = {colour: getattr(city, colour) & ~space for colour in COLOURS}
        lots[item] |= space
        city = replace(city, wild=city.wild ^ space, **lots)
    floor = next(floor for floor in FLOORS if not getattr(city, floor) & space)
    return replace(city, **{floor: getattr(city, floor) | space})


@lru_cache(maxsize=4096)
def _laid(tile: Tile, x: int, y: int) -> tuple[tuple[str, Spaces], ...]:
    """What a tile adds to each layer."""
    layers: dict[str, Spaces] = {}
    for letter, (right, down) in zip(tile, CORNERS, strict=True):
        layers[GROUNDS[letter]] = layers.get(GROUNDS[letter], 0) | at(x + right, y + down)
    return tuple(layers.items())


def _obstacle(tiled: Spaces, x: int, y: int) -> str | None:
    if x % 2 or y % 2:
        return "out_of_line"
    covered = footprint(x, y)
    if covered & tiled:
        return "tile_there"
    if not covered:
        return "city_too_large"
    if not beside(covered) & tiled:
        return "not_touching"
    return "city_too_large" if span(tiled | covered) > LONGEST_SIDE else None
