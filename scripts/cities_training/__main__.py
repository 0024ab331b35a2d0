"""Learns what a city is worth, and writes the weights that the bot plays with."""

import argparse
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from games.arena.cores import all_cores
from games.builtin.cities.bots.strong import bits, goals, ground, parts
from games.builtin.cities.bots.strong.network import WEIGHTS
from games.builtin.cities.rules.objectives import BOARDS
from scripts.cities_training import building, selfplay, table, turns
from scripts.cities_training.compiling import compile_in_place
from scripts.cities_training.fitting import Learner
from scripts.cities_training.lessons import Lessons, lessons, on_board

REMEMBERED, BATCH, BATCHES = 40, 96, 32
AMBITION = 0.25
"""Some seats chase an objective, or no network would ever see a hard one met."""
TRACE, LAST_RATE = 0.5, 0.00005


def study(learner: Learner, memory: Sequence[Lessons], rate: float) -> Any:
    errors = []
    for age in learner.rng.integers(len(memory), size=BATCHES):
        seen, to_come, rings, _ = memory[-1 - age]
        chosen = learner.rng.integers(to_come.shape[1], size=BATCH)
        batch = seen[:, chosen].transpose(0, 3, 2, 1, 4)
        batch = batch.reshape(len(BOARDS), parts.PARTS, 2 * BATCH, parts.WIDTH)
        targets = to_come[:, chosen].mT.reshape(len(BOARDS), -1)
        errors.append(learner.step(batch, targets, rings[:, chosen].mT, rate))
    return np.mean(errors, axis=0) ** 0.5


def _read(path: Path) -> list[Any]:
    with np.load(path) as stored:
        return [stored[name].astype(np.float32) for name in stored.files]


def train(generations: int, seed: int, path: Path, start: Path | None, first_rate: float) -> None:
    learner = Learner(np.random.default_rng(seed))
    memory: deque[Lessons] = deque(maxlen=REMEMBERED)
    stored = _read(start) if start else learner.weights()
    pool = ThreadPoolExecutor(all_cores())

    def generation(number: int, weights: list[Any]) -> Iterator[list[Any]]:
        ambition = AMBITION if start else max(1.2 - number / 25, AMBITION)
        rngs = learner.rng.spawn(len(BOARDS))
        return pool.map(lambda n: on_board(n, weights, rngs[n], ambition), range(len(BOARDS)))

    playing = generation(0, stored)
    for number in range(generations):
        memory.append(lessons(playing, TRACE if start else max(1 - number / 80, TRACE)))
        if not number:
            learner.standardise(memory[0].parts)
            if start:
                learner.resume(stored)
        if number + 1 < generations:
            playing = generation(number + 1, learner.weights())
        rate = first_rate * (LAST_RATE / first_rate) ** (number / generations)
        later_half = list(memory)[-(1 + number // 2) :]
        error, gap = study(learner, later_half, rate * min((number + 1) / 10, 1))
        np.savez_compressed(path, *(layer.astype(np.float16) for layer in learner.weights()))
        errors = f"errors {error:.2f} and {gap:.3f}"
        score, spent = memory[-1].mean_score, process_time()
        print(f"{number + 1}: score {score:.1f}, {errors}, {spent:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--start", type=Path, help="Weights to go on from")
    parser.add_argument("--rate", type=float, default=0.002, help="Of learning, at first")
    given = parser.parse_args()
    if given.generations < 1 or given.seed < 0 or not given.rate > 0:
        parser.error("Give at least one generation, a seed of 0 or more, and a rate above 0.")
    compile_in_place(bits, ground, goals, parts, building, table, turns, selfplay)
    threadpool_limits(1, user_api="blas")
    train(given.generations, given.seed, given.output, given.start, given.rate)


if __name__ == "__main__":
    main()
