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
from games.builtin.cities.bots.strong.network import SIGNS
from games.builtin.cities.bots.strong.parts import PARTS, RACES, WIDTH, Outlook, describe
from games.rules.state import put
from scripts.cities_training.compiling import layer_of, write
from scripts.cities_training.fitting import UNITS
from scripts.cities_training.mind import MEMO, Mind

NEARNESS, RING = 11, 18
"""Where an objective's part holds these."""
MET = 28
"""The nearness that an objective counts as once it is met."""
WIDE, DEEP, OUTPUTS = UNITS[1:]
_first_layer, _second_layer = layer_of(WIDTH, WIDE, True), layer_of(WIDE + 1, DEEP, True)
_last_layer = layer_of(DEEP + 1, OUTPUTS, False)
_SIGNS = np.array(SIGNS, np.float32)
_STIR = 0x5851F42D4C957F2D


def worth(city: Layers, outlook: Outlook, mind: Mind) -> float:
    points, parts = describe(city, outlook)
    total, sums = float(points), mind.sums
    if not sum(outlook.left[:4]):
        return total
    write(mind.rows, parts)
    for n in range(len(sums)):
        sums[n] = 0
    for number in range(PARTS):
        key = 0
        for n in range(WIDTH // 8):
            key = (key ^ key >> 29 ^ mind.words[number, n]) * _STIR
        at, mind.met[number] = key >> 50 & MEMO - 1, key
        if mind.keys[at] != key:
            mind.keys[at] = key
            _think(mind, number, at)
        total += mind.outputs[at, 0]
        for n in range(len(sums) if number < PARTS - RACES else 0):
            sums[n] += mind.outputs[at, n]
    twice_mixed = np.float32(0)
    for n in range(len(sums)):
        twice_mixed += _SIGNS[n] * (sums[n] + abs(sums[n]))
    return total + float(twice_mixed) / 2


def appeal(city: Layers, outlook: Outlook, mind: Mind, whim: float) -> float:
    """What moves are chosen by: with the seat's ambitions, and each part out by up to `whim`."""
    total = worth(city, outlook, mind)
    if not sum(outlook.left[:4]):
        return total
    for number in range(PARTS):
        total += whim * ((mind.met[number] >> 40 & 255) / 127.5 - 1)
    for race in range(RACES):
        number = PARTS - RACES + race
        if mind.rows[number, RING]:
            total += mind.ambitions[race] * mind.rows[number, NEARNESS]
        elif outlook.races[race].ring:
            total += mind.ambitions[race] * MET
    return total


def _think(mind: Mind, number: int, at: int) -> None:
    net, signals = mind.rows[number, 0], mind.signals
    for n in range(mind.rows.shape[1]):
        signals[n] = mind.rows[number, n]
    signals[0] = 1
    _first_layer(signals, mind.first, net)
    _second_layer(signals, mind.second, net)
    _last_layer(signals, mind.last, net)
    for n in range(len(mind.sums)):
        mind.outputs[at, n] = signals[n + 1]


def with_tile(city: Layers, tile: Any, spot: int, rotation: int) -> Layers:
    corner = tile_at(spot) & -tile_at(spot)
    for n, shift in enumerate((0, 1, DOWN + 1, DOWN)):
        layer = tile[(n - rotation) % 4]
        city = put(city, layer, city[layer] | corner << shift)
    return city


def lay(city: Layers, tile: Any, outlook: Outlook, mind: Mind, whim: float) -> tuple[float, Layers]:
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
                value = appeal(after, outlook, mind, whim)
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


def place(
    city: Layers, items: Any, outlook: Outlook, mind: Mind, whim: float
) -> tuple[float, Layers]:
    """Items are layers, and 0 is none. Each step places one, or stacks several alike."""
    hand = np.sort(items)
    best, n = appeal(city, outlook, mind, whim), 0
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
                value = appeal(after, outlook, mind, whim)
                if value > best + (0.6 * (more + 1 - used) if more else -0.02 * (city == before)):
                    best, city, used = value, after, more + 1
        n += used
    return best, city
