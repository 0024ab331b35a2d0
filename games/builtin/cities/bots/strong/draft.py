"""The rest of a round, played out on what each slot is worth to each seat."""

from collections.abc import Mapping, Sequence
from functools import cache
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
COMBINED = 3
"""How many of a seat's takes bear on its later ones. A longer sum of pairs would stray too far."""


class Wishes(NamedTuple):
    gains: Gains
    turns: Sequence[Sequence[Take]]
    """For each of a seat's turns, the slots of the row that it will take from, best first."""


class Appetite:
    """What each slot is worth to the seat itself, which depends on what it has taken before."""

    def __init__(self, gains: Gains, changes: Mapping[Take, Gains]) -> None:
        self.gains, self.changes = gains, changes
        """`changes` has what a take adds to the gain of each later one."""
        self.ranked = cache(self._ranked)

    def after(self, taken: Sequence[Take]) -> dict[Take, float]:
        changes = [self.changes.get(take, {}) for take in taken[:COMBINED]]
        return {
            take: gain + sum(change.get(take, 0) for change in changes)
            for take, gain in self.gains.items()
            if take not in taken
        }

    def _ranked(self, taken: Sequence[Take], row: Row) -> list[tuple[float, Take]]:
        slots = [(gain, take) for take, gain in self.after(taken).items() if take.row == row]
        return sorted(slots, key=lambda slot: -slot[0])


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


def play_out(
    first: Take,
    rows: Sequence[Row],
    own: Appetite,
    rivals: Sequence[Wishes],
    weights: Sequence[float],
) -> float:
    """The weighted gains of the round's takes. The seat goes on in those rows, after its rivals."""
    gone, total = {first}, own.gains[first]
    taken: tuple[Take, ...] = (first,)
    for turn in range(max(len(rows), *(len(rival.turns) for rival in rivals))):
        for rival, weight in zip(rivals, weights, strict=True):
            for take in rival.turns[turn] if turn < len(rival.turns) else ():
                if take not in gone:
                    gone.add(take)
                    total += weight * rival.gains[take]
                    break
        for gain, take in own.ranked(taken, rows[turn]) if turn < len(rows) else ():
            if take not in gone:
                gone.add(take)
                taken, total = (*taken, take), total + gain
                break
    return total
