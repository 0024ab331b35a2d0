"""The rest of a round, played out on what each slot is worth to each seat."""

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.builtin.cities.rules.market import Row
from games.builtin.cities.rules.moves import Take

Gains = Mapping[Take, float]

WHIM = 1.0
"""By how many points a rival's idea of a slot differs from ours, as a standard deviation."""
TILE_FIRST = 0.8
"""Most seats like to have their tile early, since it makes room for the rest."""


class Wishes(NamedTuple):
    gains: Gains
    turns: Sequence[Sequence[Take]]
    """For each of a seat's turns, the slots of the row that it will take from, best first."""


def wishes(gains: Gains, due: Sequence[Row], rng: Random | None = None) -> Wishes:
    """The row in which a seat has most to lose comes first. With chance, it is a rival's guess."""
    felt = {take: rng.gauss(gain, WHIM) for take, gain in gains.items()} if rng else gains
    ranked = sorted(felt, key=felt.__getitem__, reverse=True)
    turns = []
    for number, row in enumerate(due):
        slots = [take for take in ranked if take.row == row]
        best, *others = [felt[take] for take in slots[due[:number].count(row) :]]
        urgency = best - fmean(others[:2]) if others else 0.0
        turns.append((urgency + TILE_FIRST * (row == "tiles"), slots))
    return Wishes(gains, [slots for _, slots in sorted(turns, key=lambda turn: -turn[0])])


def play_out(first: Take, table: Sequence[Wishes], weights: Sequence[float]) -> float:
    """The weighted gains of the later takes. The seats are in turn order after the first take."""
    gone, total = {first}, 0.0
    for turn in range(max(len(seat.turns) for seat in table)):
        for seat, weight in zip(table, weights, strict=True):
            for take in seat.turns[turn] if turn < len(seat.turns) else ():
                if take not in gone:
                    gone.add(take)
                    total += weight * seat.gains[take]
                    break
    return total
