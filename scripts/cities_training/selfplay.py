"""Whole matches between copies of the networks, written for Numba."""

from typing import Any

import numpy as np

from games.builtin.cities.bots.strong.bits import MONUMENT, RED, Layers
from games.builtin.cities.bots.strong.goals import NEEDS, signs
from games.builtin.cities.bots.strong.parts import PARTS, WIDTH, Outlook, Race, describe
from games.builtin.cities.rules import components, market
from games.builtin.cities.rules.city import City
from games.rules.state import put
from scripts.cities_training.building import Mind, lay, place, with_tile, worth

CARDS, TILES, FEATURES, PIECES = range(4)
STEPS = 33
"""A seat's starting tile, and each of its turns."""

_LAYER = City.__struct_fields__.index
_FACES = np.array(
    [
        [_LAYER(components.GROUNDS[letter]) for letter in tile]
        for tile in components.TILES + components.STARTING_TILES
    ]
)
_FEATURES = np.array([_LAYER(item) for item in components.FEATURES])
_PIECES = np.array([_LAYER(item) for item in components.PIECES])
_LAYOUT = np.array(list(market.LAYOUT.values()))
_BARE = (0,) * len(City.__struct_fields__)


def _deal() -> Any:
    """By round, row, slot and item. A card or a tile is its number, and an item is its layer."""
    deal = np.zeros((8, 4, 4, 4), np.int64)
    for row, ordered in enumerate((np.arange(32), np.arange(32), _FEATURES + 0, _PIECES + 0)):
        stack, drawn = ordered[np.argsort(np.random.random(len(ordered)))], 0
        for number in range(8):
            for slot in range(4):
                for item in range(_LAYOUT[row, slot, 0] + _LAYOUT[row, slot, 1]):
                    deal[number, row, slot, item] = stack[drawn]
                    drawn += 1
    return deal


def _race(goal: int, seat: int, rings: Any, near: Any) -> Race:
    """`rings` and `near` are those of each seat, for this objective."""
    seats, won, rivals, nearest, second = len(rings), 0, 0, 0, 0
    for other in range(seats):
        won += rings[other] > 0
        if other != seat and not rings[other]:
            rivals += 1
            nearest, second = max(nearest, near[other]), max(second, min(nearest, near[other]))
    values = (8, 3, 0, 0, 0, 0) if seats == 2 else (8, 5, 3, 0, 0, 0)
    return Race(goal, 0 if rings[seat] else values[won], values[won + 1], rivals, nearest, second)


def _offers(slots: Any, free: Any, due: Any) -> tuple[int, Any, int]:
    cards, pieces, features = 0, (0, 0, 0, 0), 0
    for slot in range(4):
        if due[CARDS] and free[CARDS, slot] and _LAYOUT[CARDS, slot, 0]:
            cards |= 1 << slots[CARDS, slot, 0]
        if due[FEATURES] and free[FEATURES, slot]:
            for item in range(_LAYOUT[FEATURES, slot, 0]):
                features |= 1 << slots[FEATURES, slot, item]
        if due[PIECES] and free[PIECES, slot]:
            for colour in range(4):
                alike = 0
                for item in range(_LAYOUT[PIECES, slot, 0]):
                    alike += slots[PIECES, slot, item] == RED + colour
                pieces = put(pieces, colour, max(pieces[colour], alike))  # type: ignore[assignment]
    return cards, pieces, features


def _take(city: Layers, row: int, items: Any, o: Outlook, mind: Mind) -> tuple[float, Layers, int]:
    held = o.held
    if row == TILES:
        value, city = lay(city, _FACES[items[0]], o, mind)
    elif row == CARDS:
        held |= 1 << items[0]
        value = worth(city, _holding(o, held), mind, True)
    else:
        value, city = place(city, items, o, mind)
    return value, city, held


def _holding(o: Outlook, held: int) -> Outlook:
    return Outlook(
        o.left, held, o.offered, o.unseen & ~held, o.pieces, o.features, o.monuments, o.races
    )


def _choose(city: Layers, row: int, later: Any, free: Any, o: Outlook, mind: Mind) -> int:
    """The best slot. What lies face down is guessed from the like items of the rounds left."""
    choice, best, choices = 0, -1e9, 0
    for slot in range(4):
        choices += free[slot]
    for slot in range(4):
        if not free[slot]:
            continue
        if choices == 1:
            return slot
        up, down = _LAYOUT[row, slot, 0], _LAYOUT[row, slot, 1]
        guesses, value = (6 if row == CARDS else 2) if down else 1, 0.0
        for _ in range(guesses):
            items = later[0, row, slot].copy()
            for item in range(up, up + down):
                items[item] = later[np.random.randint(len(later)), row, 3, item]
            value += _take(city, row, items, o, mind)[0] / guesses
        if value > best:
            choice, best = slot, value
    return choice


def play(
    seed: int, board: int, mind: Mind, ambition: float, parts: Any, points: Any, values: Any
) -> None:
    """Fills in each seat's parts, points and expected final score after each of its steps."""
    np.random.seed(seed)
    seats, deal, star = len(parts), _deal(), 0
    takes = 2 if seats == 2 else 1
    cities, held, step = [_BARE] * seats, np.zeros(seats, np.int64), np.zeros(seats, np.int64)
    rings, near = np.zeros((3, seats), np.int64), np.zeros((3, seats), np.int64)
    left, unseen, monuments = np.zeros((seats, 4), np.int64) + 8, (1 << 32) - 1, 6
    # Some seats chase an objective, or no network would ever see a hard one met.
    ambitions, starts = np.zeros((seats, 3)), np.argsort(np.random.random(4))
    for seat in range(seats):
        ambitions[seat, np.random.randint(3)] = ambition * np.random.random() ** 2
    for number in range(8 // takes):
        slots, free = deal[number], np.zeros((4, 4), np.int64) + 1
        due, rightmost, next_star = np.zeros((seats, 4), np.int64) + takes, -1, star
        for slot in range(4):
            unseen &= ~(_LAYOUT[CARDS, slot, 0] << slots[CARDS, slot, 0])
            for item in range(_LAYOUT[FEATURES, slot, 0]):
                monuments -= slots[FEATURES, slot, item] == MONUMENT
        for turn in range(0 if number else -seats, 4 * seats * takes):
            seat, row, keenest = (star + turn) % seats, -1, 0.0
            for other in range(4):
                keen = np.random.random() + (0.5 if other == TILES else 0.01)
                if turn >= 0 and due[seat, other] and keen > keenest:
                    row, keenest = other, keen
            waiting = due[seat].copy()
            if row >= 0:
                left[seat, row] -= 1
                due[seat, row] -= 1
                waiting[row] = 0
            for n in range(3):
                mind[5][n] = ambitions[seat, n]
            offered, pieces, features = _offers(slots, free, waiting)
            races = (
                _race(3 * board, seat, rings[0], near[0]),
                _race(3 * board + 1, seat, rings[1], near[1]),
                _race(3 * board + 2, seat, rings[2], near[2]),
            )
            to_come = (left[seat, 0], left[seat, 1], left[seat, 2], left[seat, 3], seats)
            hoped = unseen if to_come[CARDS] else 0
            o = Outlook(to_come, held[seat], offered, hoped, pieces, features, monuments, races)
            if row < 0:
                city = with_tile(cities[seat], _FACES[32 + starts[seat]], 0, 0)
            else:
                slot = _choose(cities[seat], row, deal[number:], free[row], o, mind)
                _, city, held[seat] = _take(cities[seat], row, slots[row, slot], o, mind)
                free[row, slot], unseen, o = 0, unseen & ~held[seat], _holding(o, held[seat])
                monuments -= row == FEATURES and slot == 3 and slots[row, 3, 1] == MONUMENT
                if row == PIECES and slot > rightmost:
                    rightmost, next_star = slot, seat
            at, won = step[seat], rings[0, seat] + rings[1, seat] + rings[2, seat]
            score, described = describe(city, o)
            points[seat, at], values[seat, at] = won + score, won + worth(city, o, mind, False)
            for part in range(PARTS):
                for n in range(WIDTH):
                    parts[seat, at, part, n] = described[part][n]
            cities[seat], step[seat] = city, at + 1
            for n in range(3):
                found = signs(races[n].goal, city)
                near[n, seat] = found[1]
                if races[n].ring and found[0] >= NEEDS[races[n].goal]:
                    rings[n, seat] = races[n].ring
        star = next_star
