"""Trains the strong bot of Between Two Cities by self-play.

See docs/engineers/bots.md.
"""

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.random import Generator

from games.builtin.two_cities.bots.outlook import factory_race, outlook
from games.builtin.two_cities.bots.search import features, masks
from games.builtin.two_cities.bots.search.atlas import Atlas
from games.builtin.two_cities.bots.search.masks import NUMBER, Cities, Floats, Numbers
from games.builtin.two_cities.bots.search.network import (
    EXPERT,
    PLAIN,
    WEIGHTS,
    Foresight,
    Network,
    trained,
)
from games.builtin.two_cities.bots.search.tables import Tables, taken
from games.builtin.two_cities.bots.search.tally import CELLS, USUAL_RATE, Tally, factory_bonus
from games.builtin.two_cities.rules.ring import steps
from games.builtin.two_cities.rules.tiles import BUILDINGS, DUPLEXES, FACTORY, SINGLES

SEATS = (5, 3, 4, 5, 6, 7)
CITIES_A_LESSON = 1500
BATCH = 512
TRUST = 0.5
"""The weight that a target gives the next position's estimate, against what came after that."""
BLUR = 0.3
"""The points by which tiles and spots are misjudged, so that second-best ones are tried too."""
GROWTH, RACE, IMITATION = (96, 32), (32, 16), (64, 32)
"""The hidden layers of each network."""
IMITATED_TABLES, IMITATION_PASSES = 10, 30


class Explorer(Atlas):
    def __init__(self, foresight: Foresight, chance: Generator) -> None:
        super().__init__(foresight)
        self.chance = chance

    def appeal(self, worth: Floats) -> Floats:
        return worth + BLUR / 2 * self.chance.standard_normal(worth.shape, np.float32)


class Learner:
    """Least squares by Adam."""

    def __init__(self, network: Network, chance: Generator) -> None:
        self.network, self.chance = network, chance
        self.drift = [np.zeros_like(layer) for layer in network.layers]
        self.spread = [np.ones_like(layer) for layer in network.layers]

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


def untrained(inputs: Floats, hidden: tuple[int, int], chance: Generator) -> Network:
    shapes = [(after, before + 1) for before, after in pairwise((len(inputs), *hidden, 1))]
    return Network([chance.standard_normal(s, np.float32) * (0.5 / s[1]) ** 0.5 for s in shapes])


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
    atlas = Explorer(Foresight(race.network, [growth.network]), chance)
    history, turns = self_play(atlas, seats, chance)

    met = history[:-1].ravel()
    tally = Tally(atlas.cities.take(met, 1))
    plain = tally.total() + PLAIN * (CELLS - atlas.size[met]).astype(np.float32)
    growth.learn(features.of_cities(tally), hindsight(atlas.worth[EXPERT][history]) - plain, rate)

    cities = np.array([turn.cities.ravel() for turn in turns])
    rivals = np.array([turn.rivals().ravel() for turn in turns])
    own, size = atlas.factories[cities], atlas.size[cities]
    races = features.of_races(own[:-1].ravel(), rivals[:-1].ravel(), size[:-1].ravel(), seats)
    race.learn(races, np.tile(factory_bonus(own[-1], rivals[-1]), len(turns) - 1), rate)
    return float(turns[-1].totals().mean())


def options_met(foresight: Foresight, chance: Generator) -> Cities:
    """Cities from self-play, each with any tile on any spot, since a builder weighs those too."""
    atlas = Explorer(foresight, chance)
    history, _ = self_play(atlas, SEATS[0], chance)
    met = history[:-2].ravel()
    singles, duplexes = (
        chance.choice([NUMBER[tile] for tile in box], len(met)) for box in (SINGLES, DUPLEXES)
    )
    cities, tiles = (
        atlas.cities[:, met],
        np.where(np.isin(atlas.size[met], (6, 8)), duplexes, singles),
    )
    city, bits = masks.each_bit(masks.spots(cities, tiles))
    some = chance.choice(len(city), len(met), replace=False)
    options = masks.built_on(cities[:, city[some]], tiles[city[some]], bits[some])
    return np.hstack([options, atlas.cities[:, history[4:-1:3].ravel()]])


def rules_of_thumb(cities: Cities) -> Floats:
    """What `normal` expects of each city, with factories at the usual rate."""
    grids: list[dict[tuple[int, int], str]] = [{} for _ in range(cities.shape[1])]
    for building, layer in zip(BUILDINGS, cities, strict=True):
        for city, bit in np.transpose(masks.each_bit(layer.copy())).tolist():
            grids[city][bit % masks.DOWN, bit // masks.DOWN] = building
    own = masks.count(cities[BUILDINGS.index(FACTORY)]).tolist()
    races = [factory_race(n, frozenset(), CELLS - len(g)) for n, g in zip(own, grids, strict=True)]
    expected = np.array([outlook(grid, ()) for grid in grids]) - races + USUAL_RATE * np.array(own)
    return np.asarray(expected, np.float32)


def imitation(foresight: Foresight, chance: Generator) -> Network:
    """A network that rates cities as `normal` does, so that a search can foresee its moves."""
    cities = np.hstack([options_met(foresight, chance) for _ in range(IMITATED_TABLES)])
    tally = Tally(cities)
    inputs = features.of_cities(tally)
    targets = rules_of_thumb(cities) - tally.total() - PLAIN * (CELLS - masks.count(tally.built))
    learner = Learner(untrained(inputs, IMITATION, chance), chance)
    for number in range(IMITATION_PASSES):
        learner.learn(inputs, targets, 0.004 * (1 - number / IMITATION_PASSES))
    print(f"The imitation is out by {np.std(learner.network(inputs) - targets):.2f} points")
    return learner.network


def train(lessons: int, chance: Generator, start: Path | None) -> Foresight:
    if start:
        first, top_rate = trained(start), 0.0015
    else:
        nothing, city = np.zeros(1, np.intp), Tally(masks.from_grids([{}]))
        races = untrained(features.of_races(nothing, nothing, nothing, 3), RACE, chance)
        first = Foresight(races, [untrained(features.of_cities(city), GROWTH, chance)])
        top_rate = 0.003
    growth, race = Learner(first.growth[EXPERT], chance), Learner(first.race, chance)
    means = []
    for number in range(lessons):
        rate = top_rate * (1 - number / lessons)
        means.append(lesson(growth, race, SEATS[number % len(SEATS)], rate, chance))
        if len(means) % 60 == 0:
            print(f"Lesson {len(means)}: a mean city of {np.mean(means[-60:]):.2f}", flush=True)
    return Foresight(race.network, [growth.network])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=int, default=900, help=f"Of {CITIES_A_LESSON} cities")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--start", type=Path, help="Weights to go on from")
    given = parser.parse_args()
    if given.lessons < 1 or given.seed < 0:
        parser.error("Give at least one lesson, and a seed of 0 or more.")
    chance = np.random.default_rng(given.seed)
    foresight = train(given.lessons, chance, given.start)
    foresight.growth.append(imitation(foresight, chance))
    foresight.save(given.output)


if __name__ == "__main__":
    main()
