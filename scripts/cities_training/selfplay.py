"""Whole matches between copies of the networks, written for Numba."""

from typing import Any

import numpy as np

from games.builtin.cities.bots.strong.goals import NEEDS, signs
from games.builtin.cities.bots.strong.parts import Outlook, describe
from games.rules.state import put
from scripts.cities_training.building import with_tile, worth
from scripts.cities_training.compiling import write
from scripts.cities_training.mind import Mind
from scripts.cities_training.table import (
    BARE,
    CARDS,
    LAYOUT,
    PIECES,
    STOCK,
    dealt_out,
    holding,
    outlook_of,
    races_of,
    show,
    supply_of,
)
from scripts.cities_training.turns import Builder, turn_of, urgent_row

STEPS = 33
"""A seat's starting tile, and each of its turns."""
WHIM, PARTING = 0.8, 0.2
"""A seat's twin leaves it by a move in which each part was misjudged by up to this. It then plays
well on the same market, unseen by the others, and in each turn has this chance to begin anew."""
OWN, TWIN, OLD_TWIN = range(3)
"""What is recorded of a step. The twins are the same, unless one has just begun anew."""


def _noted(who: Builder, o: Outlook, mind: Mind, record: Any, at: tuple[int, int, int]) -> Builder:
    """Records a step, and hands out the rings that it has won."""
    parts, points, values, ringed = record
    o, rings = holding(o, who.held, o.races), who.rings
    score, described = describe(who.city, o)
    points[at], values[at] = sum(rings) + score, sum(rings) + worth(who.city, o, mind)
    write(parts[at], described)
    for n in range(3):
        goal = o.races[n].goal
        if o.races[n].ring and signs(goal, who.city)[0] >= NEEDS[goal]:
            rings = put(rings, n, o.races[n].ring)  # type: ignore[assignment]
        ringed[at][n] = rings[n]
    return Builder(who.city, who.held, rings)


def play(seed: int, board: int, starts: Any, minds: Any, whim: float, record: Any) -> None:
    """Records parts, points, the expected final score and rings, by seat, step and lane."""
    np.random.seed(seed)
    seats, deal, star = len(record[0]), dealt_out(), 0
    takes = 2 if seats == 2 else 1
    builders = [Builder(with_tile(BARE, starts[n], 0, 0), 0, (0, 0, 0)) for n in range(seats)]
    twins, step, dealt = builders.copy(), np.zeros(seats, np.int64), 0
    rings, near = np.zeros((3, seats), np.int64), np.zeros((3, seats), np.int64)
    left, unseen, stock = np.zeros((seats, 4), np.int64) + 8, (1 << 32) - 1, STOCK.copy()
    for number in range(8 // takes):
        later, slots, free = deal[number:], deal[number], np.zeros((4, 4), np.int64) + 1
        due, rightmost, next_star = np.zeros((seats, 4), np.int64) + takes, -1, star
        for slot in range(4):
            unseen &= ~(LAYOUT[CARDS, slot, 0] << slots[CARDS, slot, 0])
            for row in range(4):
                show(stock, row, slots[row, slot, : LAYOUT[row, slot, 0]])
        for turn in range(0 if number else -seats, 4 * seats * takes):
            seat = (star + turn) % seats
            who, twin, mind, at = builders[seat], twins[seat], minds[seat], step[seat]
            supply, none = supply_of(stock, dealt - who.held), (0, 0, 0, 0)
            races = races_of(board, seat, who.rings, rings, near)
            offers = 0, unseen, none, (0, 0, 0, 0, 0, 0), 0
            o = Outlook((*none, seats), none, who.held, *offers, supply, races)
            row = -1
            if turn >= 0:
                row = urgent_row(who.city, later, free, left[seat], due, seat, o, mind)
            o = outlook_of(row, left[seat], due[seat], slots, free, o)
            theirs = holding(o, twin.held, races_of(board, seat, twin.rings, rings, near))
            moved, old_twin, choice = who, who, free[row]
            if turn >= 0:
                slot, moved = turn_of(who, row, later, free[row], o, mind, 0.0)
                if due[seat, row] > 1:  # Or a twin could take one slot twice.
                    choice = (np.arange(4) == slot).astype(np.int64)
                old_twin = moved
                if twin != who:
                    old_twin = turn_of(twin, row, later, choice, theirs, mind, 0.0)[1]
            builders[seat] = _noted(moved, o, mind, record, (seat, at, OWN))
            _noted(old_twin, theirs, mind, record, (seat, at, OLD_TWIN))
            twin = old_twin
            if whim and turn >= 0 and (old_twin == moved or np.random.random() < PARTING):
                twin, theirs = turn_of(who, row, later, choice, o, mind, whim)[1], o
            twins[seat], step[seat] = _noted(twin, theirs, mind, record, (seat, at, TWIN)), at + 1
            for n in range(3):
                rings[n, seat] = builders[seat].rings[n]
                near[n, seat] = signs(races[n].goal, moved.city)[1]
            if turn >= 0:
                left[seat, row] -= 1
                due[seat, row] -= 1
                up, down = LAYOUT[row, slot]
                free[row, slot], unseen, dealt = 0, unseen & ~moved.held, dealt | moved.held
                show(stock, row, slots[row, slot, up : up + down])
                if row == PIECES and slot > rightmost:
                    rightmost, next_star = slot, seat
        star = next_star
