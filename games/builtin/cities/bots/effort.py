"""How far off something is, counted in takes from each row, and the odds of getting there."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp, prod, sqrt
from typing import NamedTuple


class Takes(NamedTuple):
    """Those that a seat has left, or those that a goal should need on average."""

    tiles: float = 0
    features: float = 0
    pieces: float = 0


Ladder = tuple[Takes, ...]
"""What each further step costs, easiest first."""

DONE = Takes()
NEVER = Takes(99, 99, 99)


def total(steps: Iterable[Takes]) -> Takes:
    return Takes(*map(sum, zip(*steps, strict=True)))


def rounds(effort: Takes) -> float:
    """The rows are worked side by side, but often one has to wait for another."""
    return (max(effort) + sum(effort)) / 2


def odds(effort: Takes, left: Takes) -> float:
    return prod(map(_in_time, effort, left))


@lru_cache(maxsize=16384)
def climbed(ladder: Ladder, left: Takes) -> float:
    """How many of the steps can be expected."""
    steps = tiles = features = pieces = 0.0
    for step in ladder:
        tiles, features, pieces = tiles + step[0], features + step[1], pieces + step[2]
        chance = _in_time(tiles, left[0]) * _in_time(features, left[1]) * _in_time(pieces, left[2])
        if chance < 0.02:
            break
        steps += chance
    return steps


def likely(lead: float) -> float:
    """From nearly 0 for a lead far below zero, to nearly 1 for one far above."""
    return 1 / (1 + exp(min(-lead, 50)))


@lru_cache(maxsize=16384)
def _in_time(needed: float, left: float) -> float:
    if not needed or not left:
        return float(not needed)
    return likely(2 * (left - needed) / sqrt(needed))
