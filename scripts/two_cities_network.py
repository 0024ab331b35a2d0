"""Trains the strong bot of Between Two Cities by self-play.

See docs/engineers/bots.md.
"""

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.random import Generator

from games.builtin.two_cities.bots.search import features, masks
from games.builtin.two_cities.bots.search.atlas import Atlas
from games.builtin.two_cities.bots.search.masks import NUMBER, Floats, Numbers
from games.builtin.two_cities.bots.search.network import PLAIN, WEIGHTS, Foresight, Network
from games.builtin.two_cities.bots.search.tables import Tables, taken
from games.builtin.two_cities.bots.search.tally import CELLS, Tally, factory_bonus
from games.builtin.two_cities.rules.ring import steps
from games.builtin.two_cities.rules.tiles import DUPLEXES, SINGLES

SEATS = (5, 3, 4, 5, 6, 7)
CITIES_A_LESSON = 1500
BATCH = 512
TRUST = 0.5
"""The weight that a target gives the next position's estimate, against what came after that."""
BLUR = 0.3
"""The points by which tiles and spots are misjudged, so that second-best ones are tried too."""


class Explorer(Atlas):
    def __init__(self, foresight: Foresight, chance: Generator) -> None:
        super().__init__(foresight)
        self.chance = chance

    def appeal(self, worth: Floats) -> Floats:
        return worth + BLUR / 2 * self.chance.standard_normal(worth.shape, np.float32)


class Learner:
    """Least squares by Adam."""

    def __init__(self, inputs: int, hidden: tuple[int, int], chance: Generator) -> None:
        self.chance = chance
        shapes = [(after, before + 1) for before, after in pairwise((inputs, *hidden, 1))]
        layers = [chance.standard_normal(s, np.float32) * (0.5 / s[1]) ** 0.5 for s in shapes]
        self.network = Network(layers)
        self.drift = [np.zeros_like(layer) for layer in layers]
        self.spread = [np.ones_like(layer) for layer in layers]

    def learn(self, inputs: Floats, targets: Floats, rate: float) -> None:
        examples = np.ascontiguousarray(inputs.T)
        order = self.chance.permutation(len(targets))
        for batch in np.array_split(order, len(targets) // BATCH):
            self._step(examples[batch].T, targets[batch], rate)

    def _step(self, inputs: Floats, targets: Floats, rate: float) -> None:
        *signals, answers = self.network.signals(inputs)
        blame = (answers - targets) / len(targets)
        stack = zip(self.network.layers, signals, self.drift, self.spread, strict=True)
        for layer, signal, drift, spread in reversed(list(stack)):
            slope = np.hstack([blame @ signal.T, blame.sum(1, keepdims=True)])
            if signal is not inputs:
                blame = layer[:, :-1].T @ blame * (signal > 0)
            # The speck keeps an idle weight's averages from sinking to where floats are slow.
            drift += 0.1 * (slope + 1e-20 - drift)
            spread += 0.01 * (slope**2 + 1e-12 - spread)
            layer -= rate * drift / np.sqrt(spread)


def self_play(atlas: Atlas, seats: int, chance: Generator) -> tuple[Numbers, list[Tables]]:
    """Every city after each of its tiles, and the tables after each turn."""
    count = CITIES_A_LESSON // seats
    tables = Tables(atlas, np.tile(atlas.add(masks.from_grids([{}])), (count, seats)), seats)
    singles, duplexes = (
        chance.permuted(np.tile([NUMBER[tile] for tile in box], (count, 1)), axis=1)
        for box in (SINGLES, DUPLEXES)
    )
    stacks = {1: singles, 2: duplexes, 3: singles[:, ::-1]}
    history, turns = [], []
    for step in steps(seats):
        if step.dealt:
            hands = stacks[step.round][:, : seats * step.hand].reshape(count, seats, step.hand)
        whims = BLUR * chance.standard_normal(hands.shape, np.float32)
        tiles, rest = taken(hands, tables.choose(hands, whims))
        hands = np.roll(rest, step.passes, 1)
        for side in (0, 1):
            tables.place(tiles[:, :, side], side)
            history.append(tables.cities.flatten())
        turns.append(Tables(atlas, tables.cities.copy(), seats))
    return np.array(history), turns


def hindsight(estimates: Floats) -> Floats:
    """TD(lambda) targets for all rows but the last, which is exact."""
    targets = estimates[1:].copy()
    for row in reversed(range(len(targets) - 1)):
        targets[row] += (1 - TRUST) * (targets[row + 1] - targets[row])
    return targets.ravel()


def lesson(growth: Learner, race: Learner, seats: int, rate: float, chance: Generator) -> float:
    """Plays a batch of matches, learns from them, and answers with their mean city."""
    atlas = Explorer(Foresight(growth.network, race.network), chance)
    history, turns = self_play(atlas, seats, chance)

    met = history[:-1].ravel()
    tally = Tally(atlas.cities.take(met, 1))
    plain = tally.total() + PLAIN * (CELLS - atlas.size[met]).astype(np.float32)
    growth.learn(features.of_cities(tally), hindsight(atlas.worth[history]) - plain, rate)

    cities = np.array([turn.cities.ravel() for turn in turns])
    rivals = np.array([turn.rivals().ravel() for turn in turns])
    own, size = atlas.factories[cities], atlas.size[cities]
    races = features.of_races(own[:-1].ravel(), rivals[:-1].ravel(), size[:-1].ravel(), seats)
    race.learn(races, np.tile(factory_bonus(own[-1], rivals[-1]), len(turns) - 1), rate)
    return float(turns[-1].totals().mean())


def train(lessons: int, seed: int) -> Foresight:
    chance = np.random.default_rng(seed)
    nothing = np.zeros(1, np.intp)
    growth = Learner(len(features.of_cities(Tally(masks.from_grids([{}])))), (64, 32), chance)
    race = Learner(len(features.of_races(nothing, nothing, nothing, 3)), (32, 16), chance)
    means = []
    for number in range(lessons):
        rate = 0.003 * (1 - number / lessons)
        means.append(lesson(growth, race, SEATS[number % len(SEATS)], rate, chance))
        if len(means) % 60 == 0:
            print(f"Lesson {len(means)}: a mean city of {np.mean(means[-60:]):.2f}", flush=True)
    return Foresight(growth.network, race.network)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=int, default=900, help=f"Of {CITIES_A_LESSON} cities")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    given = parser.parse_args()
    if given.lessons < 1 or given.seed < 0:
        parser.error("Give at least one lesson, and a seed of 0 or more.")
    train(given.lessons, given.seed).save(given.output)


if __name__ == "__main__":
    main()
