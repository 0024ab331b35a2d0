"""Learns what a city is worth by TD(lambda), and writes the weights that the bot plays with."""

import argparse
from collections import deque
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from games.builtin.cities.bots.strong import bits, goals, ground, parts
from games.builtin.cities.bots.strong.network import WEIGHTS
from games.builtin.cities.rules.objectives import BOARDS
from scripts.cities_training import building, selfplay
from scripts.cities_training.compiling import compile_in_place
from scripts.cities_training.fitting import UNITS, Learner

TABLES = (4, 4, 3, 4, 2, 4) * 2
"""The seats of a generation's matches on each board."""
REMEMBERED, BATCH, BATCHES = 120, 128, 40
TRAINED = 40
"""Weights that are resumed are taken to have had this many generations."""


def generation(learner: Learner, ambition: float, trace: float) -> tuple[Any, Any, Any, float]:
    """Parts, the points and the rings still to come after each, and the mean score."""
    memo = np.zeros(1 << 14, np.int64), np.zeros(1 << 14)
    room = np.zeros((parts.PARTS, parts.WIDTH), np.int8), np.zeros(max(UNITS) + 1, np.float32)
    first, second, last = learner.weights()
    mind = (first, second, last, *memo, np.zeros(3), *room)
    shape = (len(BOARDS), sum(TABLES), selfplay.STEPS)
    seen = np.zeros((*shape, parts.PARTS, parts.WIDTH), np.int8)
    points, values = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    rings = np.zeros((*shape, parts.RACES), np.float32)
    for board in range(len(BOARDS)):
        for seats, end in zip(TABLES, np.cumsum(TABLES), strict=True):
            at, seed = (board, slice(end - seats, end)), int(learner.rng.integers(1 << 31))
            starts, record = learner.rng.permutation(selfplay.STARTS), (seen, points, values, rings)
            selfplay.play(seed, board, starts, mind, ambition, tuple(each[at] for each in record))
    returns = points.copy()
    for step in reversed(range(selfplay.STEPS - 1)):
        returns[..., step] = trace * returns[..., step + 1] + (1 - trace) * values[..., step + 1]
    to_come = (returns - points)[..., :-1].reshape(len(BOARDS), -1)
    unwon = (rings[:, :, -1:] - rings[:, :, :-1]).reshape(*to_come.shape, parts.RACES)
    described = seen[:, :, :-1].reshape(*to_come.shape, *seen.shape[3:])
    return described, to_come, unwon, points[..., -1].mean()


def _read(path: Path) -> list[Any]:
    with np.load(path) as stored:
        return [stored[name].astype(np.float32) for name in stored.files]


def train(generations: int, seed: int, path: Path, start: Path | None) -> None:
    """No schedule depends on the length of the run, so it may be stopped at any time."""
    learner = Learner(np.random.default_rng(seed))
    memory: deque[tuple[Any, Any, Any]] = deque(maxlen=REMEMBERED)
    first, stored = (TRAINED, _read(start)) if start else (0, learner.weights())
    learner.resume(stored)
    for number in range(first, first + generations):
        ambition, trace = max(1.2 - number / 25, 0.25), max(0.9 - number / 80, 0.55)
        seen, to_come, rings, score = generation(learner, ambition, trace)
        if number == first:
            learner.standardise(seen)
            if start:
                learner.resume(stored)
        memory.append((seen, to_come, rings))
        rate, errors = 0.003 / (1 + number / 40), []
        for _ in range(BATCHES):
            seen, to_come, rings = memory[-1 - learner.rng.integers((1 + len(memory)) // 2)]
            chosen = learner.rng.integers(to_come.shape[1], size=BATCH)
            batch = np.ascontiguousarray(seen[:, chosen].transpose(0, 2, 1, 3))
            errors.append(learner.step(batch, to_come[:, chosen], rings[:, chosen].mT, rate))
        np.savez_compressed(path, *(layer.astype(np.float16) for layer in learner.weights()))
        error, spent = np.mean(errors) ** 0.5, process_time()
        print(f"{number + 1}: score {score:.1f}, error {error:.2f}, {spent:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=240)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--start", type=Path, help="Weights to go on from")
    given = parser.parse_args()
    if given.generations < 1 or given.seed < 0:
        parser.error("Give at least one generation, and a seed of 0 or more.")
    compile_in_place(bits, ground, goals, parts, building, selfplay)
    threadpool_limits(1, user_api="blas")
    train(given.generations, given.seed, given.output, given.start)


if __name__ == "__main__":
    main()
