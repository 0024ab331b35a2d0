"""Which row and slot a seat of self-play takes, written for Numba."""

from typing import Any, NamedTuple

import numpy as np

from games.builtin.cities.bots.strong.bits import Layers
from games.builtin.cities.bots.strong.parts import Outlook
from games.builtin.cities.bots.strong.prospects import STAR
from scripts.cities_training.building import appeal, lay, place
from scripts.cities_training.mind import Mind
from scripts.cities_training.table import (
    CARDS,
    FACES,
    LAYOUT,
    PIECES,
    TILES,
    Rings,
    holding,
    outlook_of,
)

TILE_AT_ONCE, TILE_URGENCY = 0.4, 2.0
"""A tile makes room for the rest. This often a seat takes it without a look at the other rows, and
otherwise unless it has this much to lose in one."""
_GUESSES = (8, 1, 2, 2)
"""At a hidden slot, by row."""
_NONE = -1e9


class Builder(NamedTuple):
    city: Layers
    held: int
    rings: Rings


def _take(
    city: Layers, row: int, items: Any, o: Outlook, mind: Mind, whim: float
) -> tuple[float, Layers, int]:
    held = o.held
    if row == TILES:
        value, city = lay(city, FACES[items[0]], o, mind, whim)
    elif row == CARDS:
        held |= 1 << items[0]
        value = appeal(city, holding(o, held, o.races), mind, whim)
    else:
        value, city = place(city, items, o, mind, whim)
    return value, city, held


def _choose(
    city: Layers, row: int, later: Any, free: Any, o: Outlook, mind: Mind, whim: float
) -> tuple[int, float, Layers, int]:
    """The best slot, how far it is ahead of the next two, and the city and cards that it leads to.

    What lies face down is guessed from the like items of the rounds left.
    """
    choice, after, held = 0, city, o.held
    best = second = third = _NONE
    for slot in range(4):
        if not free[slot]:
            continue
        up, down = LAYOUT[row, slot, 0], LAYOUT[row, slot, 1]
        guesses, value = min(_GUESSES[row], len(later)) if down else 1, 0.0
        for guess in range(guesses):
            items = later[0, row, slot].copy()
            for item in range(up, up + down):
                items[item] = later[(1 + guess) % len(later), row, 3, item]
            found, built, cards = _take(city, row, items, o, mind, whim)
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


def urgent_row(
    city: Layers, later: Any, free: Any, left: Any, due: Any, seat: int, o: Outlook, mind: Mind
) -> int:
    """The row in which the seat has most to lose."""
    found, keenest = TILES, _NONE
    if due[seat, TILES]:
        if np.random.random() < TILE_AT_ONCE:
            return found
        keenest = TILE_URGENCY
    for row in range(4):
        if row == TILES or not due[seat, row]:
            continue
        if due[seat].sum() == due[seat, row]:
            return row
        keen = np.random.random()
        if due[:, row].sum() > due[seat, row]:
            then = outlook_of(row, left, due[seat], later[0], free, o)
            keen += _choose(city, row, later, free[row], then, mind, 0.0)[1]
        if keen > keenest:
            found, keenest = row, keen
    return found


def turn_of(
    who: Builder, row: int, later: Any, free: Any, o: Outlook, mind: Mind, whim: float
) -> tuple[int, Builder]:
    """The slot that it takes, and what it then has, but for new rings."""
    slot, city, held, choosing = free.argmax(), who.city, who.held, free.sum() > 1
    if choosing:
        slot, _, city, held = _choose(who.city, row, later, free, o, mind, whim)
    if not choosing or LAYOUT[row, slot, 1]:
        _, city, held = _take(who.city, row, later[0, row, slot], o, mind, whim)
    return slot, Builder(city, held, who.rings)
