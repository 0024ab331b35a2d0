"""Whole matches between copies of the networks, written for Numba."""

from typing import Any

import numpy as np

from games.builtin.cities.bots.strong.bits import MONUMENT, RED, SAILBOAT, TREE, WILD, Layers
from games.builtin.cities.bots.strong.goals import NEEDS, signs
from games.builtin.cities.bots.strong.parts import Fours, Outlook, Race, Supply, demand, describe
from games.builtin.cities.bots.strong.prospects import STAR
from games.builtin.cities.rules import components, market
from games.builtin.cities.rules.city import City
from games.rules.state import put
from scripts.cities_training.building import Mind, lay, place, with_tile, worth
from scripts.cities_training.compiling import write

CARDS, TILES, FEATURES, PIECES = range(4)
STEPS = 33
"""A seat's starting tile, and each of its turns."""
TILE_AT_ONCE, TILE_URGENCY = 0.7, 3.0
"""A tile makes room for the rest. This often a seat takes it without a look at the other rows, and
otherwise unless it has this much to lose in one."""
_NONE = -1e9

_LAYER = City.__struct_fields__.index
_GROUNDS = {letter: _LAYER(ground) for letter, ground in components.GROUNDS.items()}
_FACES = np.array([[_GROUNDS[letter] for letter in tile] for tile in components.TILES])
_STARTING_TILES = components.STARTING_TILES + components.STARTING_TILES_V1
STARTS = np.array([[_GROUNDS[letter] for letter in tile] for tile in _STARTING_TILES])
_FEATURES = np.array([_LAYER(item) for item in components.FEATURES])
_PIECES = np.array([_LAYER(item) for item in components.PIECES])
_LAYOUT = np.array(list(market.LAYOUT.values()))
_BARE = (0,) * len(City.__struct_fields__)
_STOCK = np.array(
    [np.bincount(box, minlength=len(_BARE)) for box in ([0], _FACES.ravel(), _FEATURES, _PIECES)]
)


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


def _show(stock: Any, row: int, items: Any) -> None:
    """`stock` counts what is unseen, by row and layer. A tile counts as its four spaces."""
    for item in items:
        if row == TILES:
            for layer in _FACES[item]:
                stock[row, layer] -= 1
        elif row != CARDS:
            stock[row, item] -= 1


def _four(counts: Any, first: int, less: int) -> Fours:
    a, b, c, d = counts[first], counts[first + 1], counts[first + 2], counts[first + 3]
    return a - less, b - less, c - less, d - less


def _supply(stock: Any, rivals: int) -> Supply:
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
        if due[TILES] and free[TILES, slot] and _LAYOUT[TILES, slot, 0]:
            face = _FACES[slots[TILES, slot, 0]]
            for layer in face:
                alike = 0
                for other in face:
                    alike += other == layer
                grounds = put(grounds, layer, max(grounds[layer], alike))  # type: ignore[assignment]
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
    return cards, pieces, grounds, features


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
    unseen = o.unseen & ~held
    return Outlook(
        o.left, held, o.offered, unseen, o.pieces, o.grounds, o.features, o.supply, o.races
    )


def _choose(
    city: Layers, row: int, later: Any, free: Any, o: Outlook, mind: Mind
) -> tuple[int, float, Layers, int]:
    """The best slot, how far it is ahead of the next two, and the city and cards that it leads to.

    What lies face down is guessed from the like items of the rounds left.
    """
    choice, after, held = 0, city, o.held
    best = second = third = _NONE
    for slot in range(4):
        if not free[slot]:
            continue
        up, down = _LAYOUT[row, slot, 0], _LAYOUT[row, slot, 1]
        guesses, value = (6 if row == CARDS else 1 if row == TILES else 2) if down else 1, 0.0
        for _ in range(guesses):
            items = later[0, row, slot].copy()
            for item in range(up, up + down):
                items[item] = later[np.random.randint(len(later)), row, 3, item]
            found, built, cards = _take(city, row, items, o, mind)
            value += found / guesses
        value += STAR * (row == PIECES and slot == 3 and len(later) > 1)
        if value > best:
            choice, after, held = slot, built, cards
        best, second, third = (
            max(best, value),
            max(second, min(best, value)),
            max(third, min(second, value)),
        )
    rest = best if second == _NONE else second if third == _NONE else (second + third) / 2
    return choice, best - rest, after, held


def _outlook(row: int, left: Any, due: Any, slots: Any, free: Any, o: Outlook) -> Outlook:
    """As the seat takes from a row, or from none. `o` has all that is the same for any."""
    to_come = (left[0], left[1], left[2], left[3], o.left[4])
    waiting = due.copy()
    if row >= 0:
        to_come, waiting[row] = put(to_come, row, left[row] - 1), 0  # type: ignore[assignment]
    offered, pieces, grounds, features = _offers(slots, free, waiting)
    hoped = o.unseen if to_come[CARDS] else 0
    return Outlook(to_come, o.held, offered, hoped, pieces, grounds, features, o.supply, o.races)


def _row(
    city: Layers, later: Any, free: Any, left: Any, due: Any, seat: int, o: Outlook, mind: Mind
) -> tuple[int, int, Layers, int]:
    """The row in which the seat has most to lose. With a slot, if it has weighed them."""
    found, keenest = (TILES, -1, city, o.held), _NONE
    if due[seat, TILES]:
        if np.random.random() < TILE_AT_ONCE:
            return found
        keenest = TILE_URGENCY
    for row in range(4):
        if row == TILES or not due[seat, row]:
            continue
        if due[seat].sum() == due[seat, row]:
            return row, -1, city, o.held
        then = _outlook(row, left, due[seat], later[0], free, o)
        slot, urgency, built, cards = _choose(city, row, later, free[row], then, mind)
        keen = urgency * (due[:, row].sum() > due[seat, row]) + np.random.random()
        if keen > keenest:
            found, keenest = (row, slot, built, cards), keen
    return found


def play(seed: int, board: int, starts: Any, mind: Mind, ambition: float, record: Any) -> None:
    """Records each seat's parts, points, expected final score and rings after each of its steps."""
    parts, points, values, ringed = record
    np.random.seed(seed)
    seats, deal, star = len(parts), _deal(), 0
    takes = 2 if seats == 2 else 1
    cities, held, step = [_BARE] * seats, np.zeros(seats, np.int64), np.zeros(seats, np.int64)
    rings, near = np.zeros((3, seats), np.int64), np.zeros((3, seats), np.int64)
    left, unseen, stock = np.zeros((seats, 4), np.int64) + 8, (1 << 32) - 1, _STOCK.copy()
    # Some seats chase an objective, or no network would ever see a hard one met.
    ambitions = np.zeros((seats, 3))
    for seat in range(seats):
        ambitions[seat, np.random.randint(3)] = ambition * np.random.random() ** 2
    for number in range(8 // takes):
        slots, free = deal[number], np.zeros((4, 4), np.int64) + 1
        due, rightmost, next_star = np.zeros((seats, 4), np.int64) + takes, -1, star
        for slot in range(4):
            unseen &= ~(_LAYOUT[CARDS, slot, 0] << slots[CARDS, slot, 0])
            for row in range(4):
                _show(stock, row, slots[row, slot, : _LAYOUT[row, slot, 0]])
        for turn in range(0 if number else -seats, 4 * seats * takes):
            seat, later = (star + turn) % seats, deal[number:]
            for n in range(3):
                mind[5][n] = ambitions[seat, n]
            races = (
                _race(3 * board, seat, rings[0], near[0]),
                _race(3 * board + 1, seat, rings[1], near[1]),
                _race(3 * board + 2, seat, rings[2], near[2]),
            )
            own, supply = held[seat], _supply(stock, held.sum() - held[seat])
            none = (0, 0, 0, 0), (0, 0, 0, 0, 0, 0)
            any_row = Outlook(
                (0, 0, 0, 0, seats), own, 0, unseen, none[0], none[1], 0, supply, races
            )
            row, slot, city = -1, -1, cities[seat]
            if turn >= 0:
                row, slot, city, own = _row(city, later, free, left[seat], due, seat, any_row, mind)
            o = _outlook(row, left[seat], due[seat], slots, free, any_row)
            if row < 0:
                city = with_tile(city, starts[seat], 0, 0)
            else:
                if slot < 0 and free[row].sum() > 1:
                    slot, _, city, own = _choose(cities[seat], row, later, free[row], o, mind)
                if slot < 0 or _LAYOUT[row, slot, 1]:
                    slot = free[row].argmax() if slot < 0 else slot
                    _, city, own = _take(cities[seat], row, slots[row, slot], o, mind)
                left[seat, row] -= 1
                due[seat, row] -= 1
                held[seat], (up, down) = own, _LAYOUT[row, slot]
                free[row, slot], unseen, o = 0, unseen & ~own, _holding(o, own)
                _show(stock, row, slots[row, slot, up : up + down])
                if row == PIECES and slot > rightmost:
                    rightmost, next_star = slot, seat
            at, won = step[seat], rings[0, seat] + rings[1, seat] + rings[2, seat]
            score, described = describe(city, o)
            points[seat, at], values[seat, at] = won + score, won + worth(city, o, mind, False)
            write(parts[seat, at], described)
            cities[seat], step[seat] = city, at + 1
            for n in range(3):
                found = signs(races[n].goal, city)
                near[n, seat] = found[1]
                if races[n].ring and found[0] >= NEEDS[races[n].goal]:
                    rings[n, seat] = races[n].ring
                ringed[seat, at, n] = rings[n, seat]
        star = next_star
