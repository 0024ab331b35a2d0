"""What one seat of self-play thinks with."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from games.builtin.cities.bots.strong.parts import PARTS, WIDTH
from scripts.cities_training.fitting import UNITS

MEMO = 1 << 10


class Mind(NamedTuple):
    """The networks of one seat, with room to work in."""

    first: Any
    second: Any
    last: Any
    keys: Any
    outputs: Any
    """A memo of the parts met lately."""
    rows: Any
    """The parts of one city."""
    words: Any
    """The same memory, eight counts at a time."""
    met: Any
    """The key of each."""
    signals: Any
    sums: Any
    ambitions: Any
    """What it adds for each step nearer to each objective."""


def mind_of(weights: Sequence[Any], ambitions: Any) -> Mind:
    first, second, last = weights
    keys, outputs = np.zeros(MEMO, np.int64), np.zeros((MEMO, UNITS[-1]), np.float32)
    rows, signals = np.zeros((PARTS, WIDTH), np.int8), np.zeros(max(UNITS) + 1, np.float32)
    room = rows, rows.view(np.int64), np.zeros(PARTS, np.int64), signals, outputs[0].copy()
    return Mind(first, second, last, keys, outputs, *room, ambitions)
