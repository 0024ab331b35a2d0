"""Matches of self-play, and what they teach by TD(lambda)."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from games.builtin.cities.bots.strong import parts
from games.builtin.cities.rules.objectives import BOARDS
from scripts.cities_training import selfplay
from scripts.cities_training.mind import mind_of
from scripts.cities_training.selfplay import OLD_TWIN, OWN, TWIN
from scripts.cities_training.table import STARTS

TABLES = (4, 4, 3, 4, 2, 4) * 2
"""The seats of a generation's matches on each board."""


class Lessons(NamedTuple):
    """By board and position. Parts and the points to come are then by lane: own, and twin."""

    parts: Any
    to_come: Any
    rings: Any
    """Those still to be won."""
    mean_score: float


def on_board(board: int, weights: list[Any], rng: Generator, ambition: float) -> list[Any]:
    shape = (sum(TABLES), selfplay.STEPS, 3)
    record = [
        np.zeros((*shape, parts.PARTS, parts.WIDTH), np.int8),
        *np.zeros((2, *shape), np.float32),
        np.zeros((*shape, parts.RACES), np.float32),
    ]
    mind = mind_of(weights, None)
    for seats, end in zip(TABLES, np.cumsum(TABLES), strict=True):
        chased = np.eye(parts.RACES)[rng.integers(parts.RACES, size=4)]
        minds = tuple(mind._replace(ambitions=one * ambition * rng.random() ** 2) for one in chased)
        seed, starts = int(rng.integers(1 << 31)), rng.permutation(STARTS)
        theirs = tuple(each[end - seats : end] for each in record)
        selfplay.play(seed, board, starts, minds, selfplay.WHIM, theirs)
    return record


def lessons(records: Iterable[list[Any]], trace: float) -> Lessons:
    seen, points, values, rings = map(np.array, zip(*records, strict=True))
    own, twin, old_twin = np.moveaxis(values, 3, 0)
    goes_on = (seen[:, :, :, TWIN] == seen[:, :, :, OLD_TWIN]).all((3, 4)) & (twin == old_twin)
    final, lead = own.copy(), own - twin
    for step in reversed(range(selfplay.STEPS - 1)):
        now, then = (..., step), (..., step + 1)
        final[now] = trace * final[then] + (1 - trace) * own[then]
        on = trace * goes_on[then]
        lead[now] = on * lead[then] + (1 - on) * (own - old_twin)[then]
    to_come = np.stack([final, final - lead], axis=3) - points[..., :OLD_TWIN]
    unwon = rings[:, :, -1:, OWN] - rings[:, :, :, OWN]
    kept = [each[:, :, :-1] for each in (seen[:, :, :, :OLD_TWIN], to_come, unwon)]
    described, to_come, unwon = (each.reshape(len(BOARDS), -1, *each.shape[3:]) for each in kept)
    return Lessons(described, to_come, unwon, points[:, :, -1, OWN].mean())
