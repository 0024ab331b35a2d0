"""Quick, greedy placing for self-play, written for Numba."""

from typing import Any

import numpy as np

from games.builtin.cities.bots.strong.bits import (
    BUILT,
    DOWN,
    MONUMENT,
    PARK,
    RED,
    SAILBOAT,
    SIDE,
    TREE,
    WATER,
    WILD,
    Layers,
    beside,
    extent,
    flood,
    kinds_of,
    tile_at,
    tiled_of,
)
from games.builtin.cities.bots.strong.goals import empty_of
from games.builtin.cities.bots.strong.parts import PARTS, WIDTH, Outlook, describe
from games.rules.state import put
from scripts.cities_training.compiling import layer_of, write
from scripts.cities_training.fitting import UNITS

Mind = tuple[Any, Any, Any, Any, Any, Any, Any, Any]
"""The weights of three layers, a memo of parts and their values, a seat's ambitions, and room to
work in: for the parts of one city, and for the signals of one network."""

NEARNESS = 7
"""Where an objective's part holds it."""
WIDE, DEEP = UNITS[1:3]
_first_layer, _second_layer = layer_of(WIDTH, WIDE), layer_of(WIDE + 1, DEEP)
_SALT = np.random.default_rng(0).integers(1 << 63, size=WIDTH)


def worth(city: Layers, outlook: Outlook, mind: Mind, ambitious: bool) -> float:
    first, second, last, keys, values, ambitions, rows, signals = mind
    points, parts = describe(city, outlook)
    total = float(points)
    if outlook.left[0] + outlook.left[1] + outlook.left[2] + outlook.left[3] == 0:
        return total
    write(rows, parts)
    for number in range(PARTS):
        key = 0
        for n in range(WIDTH):
            key += rows[number, n] * _SALT[n]
        at = key >> 40 & len(keys) - 1
        if keys[at] != key:
            keys[at], values[at] = key, _think(rows[number], first, second, last, signals)
        total += values[at]
        if ambitious and number >= PARTS - 3:
            ring = outlook.races[number - PARTS + 3].ring
            near = rows[number, NEARNESS] if rows[number, NEARNESS + 7] else 28 if ring else 0
            total += ambitions[number - PARTS + 3] * near
    return total


def _think(part: Any, first: Any, second: Any, last: Any, signals: Any) -> float:
    net = part[0]
    signals[0] = 1
    for n in range(1, WIDTH):
        signals[n] = part[n]
    _first_layer(signals, first, net)
    _second_layer(signals, second, net)
    total = np.float32(0)
    for n in range(DEEP + 1):
        total += signals[n] * last[net, n, 0]
    return float(total)


def with_tile(city: Layers, tile: Any, spot: int, rotation: int) -> Layers:
    corner = tile_at(spot) & -tile_at(spot)
    for n, shift in enumerate((0, 1, DOWN + 1, DOWN)):
        layer = tile[(n - rotation) % 4]
        city = put(city, layer, city[layer] | corner << shift)
    return city


def lay(city: Layers, tile: Any, outlook: Outlook, mind: Mind) -> tuple[float, Layers]:
    best, laid = -1e9, city
    columns, rows = extent(tiled_of(city))
    # To lay a tile to the left or above, the city first moves out of the corner.
    for shift in (0, 2, 2 * DOWN):
        if (shift == 2 and columns == SIDE) or (shift > 2 and rows == SIDE):
            continue
        moved = city
        for layer in range(len(city)):
            moved = put(moved, layer, city[layer] << shift)
        tiled = tiled_of(moved)
        for spot in range(9):
            if (shift == 2 and spot % 3) or (shift > 2 and spot > 2):
                continue
            if tile_at(spot) & tiled or not beside(tile_at(spot)) & tiled:
                continue
            for rotation in range(4):
                after = with_tile(moved, tile, spot, rotation)
                value = worth(after, outlook, mind, True)
                if value > best:
                    best, laid = value, after
    return best, laid


def _room(city: Layers, item: int) -> int:
    if item < BUILT:
        return city[item] & ~(city[MONUMENT] | city[BUILT + 3]) | city[WILD]
    if item < TREE:
        return empty_of(city)
    terrain = PARK if item < SAILBOAT else WATER
    kinds = kinds_of(city, terrain)
    return city[terrain] & ~(kinds[0] | kinds[1] | kinds[2] | kinds[3])


def _with_item(city: Layers, item: int, space: int) -> Layers:
    if item > BUILT:
        return put(city, item, city[item] | space)
    if space & city[WILD]:
        for layer in (RED, RED + 1, RED + 2, RED + 3, WILD):
            city = put(city, layer, city[layer] & ~space)
        city = put(city, item, city[item] | space)
    floor = BUILT
    while city[floor] & space:
        floor += 1
    return put(city, floor, city[floor] | space)


def place(city: Layers, items: Any, outlook: Outlook, mind: Mind) -> tuple[float, Layers]:
    """Items are layers, and 0 is none. Each step places one, or stacks several alike."""
    hand = np.sort(items)
    best, n = worth(city, outlook, mind, True), 0
    while n < len(hand):
        item, used, before = hand[n], 1, city
        rest = _room(city, item) if item else 0
        while rest:
            space = rest & -rest
            rest &= ~(flood(space, city[WATER]) | flood(space, city[PARK]) | space)
            after = before
            for more in range(len(hand) - n):
                if hand[n + more] != item or not space & _room(after, item):
                    break
                after = _with_item(after, item, space)
                # A stack must earn more than one piece, since it leaves fewer to place.
                value = worth(after, outlook, mind, True)
                if value > best + (0.6 * (more + 1 - used) if more else -0.02 * (city == before)):
                    best, city, used = value, after, more + 1
        n += used
    return best, city
