"""The market of self-play and what a seat sees of the table, written for Numba."""

from typing import Any

import numpy as np

from games.builtin.cities.bots.strong.bits import MONUMENT, RED, SAILBOAT, TREE, WILD
from games.builtin.cities.bots.strong.parts import Fours, Outlook, Race, Supply, demand
from games.builtin.cities.rules import components, market
from games.builtin.cities.rules.city import City
from games.rules.state import put

CARDS, TILES, FEATURES, PIECES = range(4)
Rings = tuple[int, int, int]

_LAYER = City.__struct_fields__.index
_GROUNDS = {letter: _LAYER(ground) for letter, ground in components.GROUNDS.items()}
FACES = np.array([[_GROUNDS[letter] for letter in tile] for tile in components.TILES])
_STARTING_TILES = components.STARTING_TILES + components.STARTING_TILES_V1
STARTS = np.array([[_GROUNDS[letter] for letter in tile] for tile in _STARTING_TILES])
_FEATURES = np.array([_LAYER(item) for item in components.FEATURES])
_PIECES = np.array([_LAYER(item) for item in components.PIECES])
LAYOUT = np.array(list(market.LAYOUT.values()))
BARE = (0,) * len(City.__struct_fields__)
STOCK = np.array(
    [np.bincount(box, minlength=len(BARE)) for box in ([0], FACES.ravel(), _FEATURES, _PIECES)]
)


def dealt_out() -> Any:
    """By round, row, slot and item. A card or a tile is its number, and an item is its layer."""
    deal = np.zeros((8, 4, 4, 4), np.int64)
    for row, ordered in enumerate((np.arange(32), np.arange(32), _FEATURES + 0, _PIECES + 0)):
        stack, drawn = ordered[np.argsort(np.random.random(len(ordered)))], 0
        for number in range(8):
            for slot in range(4):
                for item in range(LAYOUT[row, slot, 0] + LAYOUT[row, slot, 1]):
                    deal[number, row, slot, item] = stack[drawn]
                    drawn += 1
    return deal


def _race(goal: int, seat: int, own: int, rings: Any, near: Any) -> Race:
    """`rings` and `near` are those of each seat, for this objective."""
    seats, won, rivals, nearest, second = len(rings), 0, 0, 0, 0
    for other in range(seats):
        won += other != seat and rings[other] > 0
        if other != seat and not rings[other]:
            rivals += 1
            nearest, second = max(nearest, near[other]), max(second, min(nearest, near[other]))
    values = (8, 3, 0, 0, 0, 0) if seats == 2 else (8, 5, 3, 0, 0, 0)
    return Race(goal, 0 if own else values[won], values[won + 1], rivals, nearest, second)


def races_of(board: int, seat: int, own: Rings, rings: Any, near: Any) -> tuple[Race, Race, Race]:
    return (
        _race(3 * board, seat, own[0], rings[0], near[0]),
        _race(3 * board + 1, seat, own[1], rings[1], near[1]),
        _race(3 * board + 2, seat, own[2], rings[2], near[2]),
    )


def show(stock: Any, row: int, items: Any) -> None:
    """`stock` counts what is unseen, by row and layer. A tile counts as its four spaces."""
    for item in items:
        if row == TILES:
            for layer in FACES[item]:
                stock[row, layer] -= 1
        elif row != CARDS:
            stock[row, item] -= 1


def _four(counts: Any, first: int, less: int) -> Fours:
    a, b, c, d = counts[first], counts[first + 1], counts[first + 2], counts[first + 3]
    return a - less, b - less, c - less, d - less


def supply_of(stock: Any, rivals: int) -> Supply:
    """`rivals` has a flag for each card that one holds."""
    pieces, tiles, features = stock[PIECES], stock[TILES], stock[FEATURES]
    return Supply(
        _four(pieces, RED, pieces.sum() // 4),
        _four(tiles, RED, tiles[RED : RED + 4].sum() // 4),
        demand(rivals),
        _four(features, TREE, 0),
        _four(features, SAILBOAT, 0),
        features[MONUMENT],
        features[WILD],
    )


def _offers(slots: Any, free: Any, due: Any) -> tuple[int, Any, Any, int]:
    cards, pieces, grounds, features = 0, (0, 0, 0, 0), (0, 0, 0, 0, 0, 0), 0
    for slot in range(4):
        if due[TILES] and free[TILES, slot] and LAYOUT[TILES, slot, 0]:
            face = FACES[slots[TILES, slot, 0]]
            for layer in face:
                alike = 0
                for other in face:
                    alike += other == layer
                grounds = put(grounds, layer, max(grounds[layer], alike))  # type: ignore[assignment]
        if due[CARDS] and free[CARDS, slot] and LAYOUT[CARDS, slot, 0]:
            cards |= 1 << slots[CARDS, slot, 0]
        if due[FEATURES] and free[FEATURES, slot]:
            for item in range(LAYOUT[FEATURES, slot, 0]):
                features |= 1 << slots[FEATURES, slot, item]
        if due[PIECES] and free[PIECES, slot]:
            for colour in range(4):
                alike = 0
                for item in range(LAYOUT[PIECES, slot, 0]):
                    alike += slots[PIECES, slot, item] == RED + colour
                pieces = put(pieces, colour, max(pieces[colour], alike))  # type: ignore[assignment]
    return cards, pieces, grounds, features


def holding(o: Outlook, held: int, races: tuple[Race, Race, Race]) -> Outlook:
    offers = o.offered, o.unseen & ~held, o.pieces, o.grounds, o.features
    return Outlook(o.left, o.choices, held, *offers, o.supply, races)


def outlook_of(row: int, left: Any, due: Any, slots: Any, free: Any, o: Outlook) -> Outlook:
    """As the seat takes from a row, or from none. `o` has all that is the same for any."""
    to_come = (left[0], left[1], left[2], left[3], o.left[4])
    waiting, choices = due.copy(), (0, 0, 0, 0)
    if row >= 0:
        to_come, waiting[row] = put(to_come, row, left[row] - 1), 0  # type: ignore[assignment]
    for other in range(4):
        if waiting[other]:
            choices = put(choices, other, free[other].sum())  # type: ignore[assignment]
    offered, pieces, grounds, features = _offers(slots, free, waiting)
    offers = offered, o.unseen if to_come[CARDS] else 0, pieces, grounds, features
    return Outlook(to_come, choices, o.held, *offers, o.supply, o.races)
