"""Learns what a city is worth, and writes the weights that the bot plays with."""

import argparse
from pathlib import Path

import numpy as np
from numpy.random import Generator

from games.builtin.two_cities.bots.search import features, masks
from games.builtin.two_cities.bots.search.masks import Floats
from games.builtin.two_cities.bots.search.network import (
    EXPERT,
    PLAIN,
    WEIGHTS,
    Foresight,
    trained,
)
from games.builtin.two_cities.bots.search.tally import CELLS, Tally, factory_bonus
from scripts.two_cities_network.fitting import Learner, untrained
from scripts.two_cities_network.imitation import imitation
from scripts.two_cities_network.selfplay import (
    CITIES_A_LESSON,
    Explorer,
    history_of,
    next_worths,
    self_play,
)

SEATS = (5, 3, 4, 5, 6, 7)
KEPT = 6
"""How many times it learns from each lesson."""
TRACE = 0.7
"""The share of an estimate's error that is passed back to the position before."""
GROWTH, RACE = (96, 32), (32, 16)
"""The hidden layers of each network."""


def traced(errors: Floats) -> Floats:
    """Each position's own error, and a fading share of those that follow it."""
    sums = errors.copy()
    for row in reversed(range(len(sums) - 1)):
        sums[row] += TRACE * sums[row + 1]
    return sums


def lesson(growth: Learner, race: Learner, seats: int, rate: float, chance: Generator) -> float:
    """Plays a batch of matches, learns from them, and answers with their mean city."""
    atlas = Explorer(Foresight(race.network, [growth.network]), chance)
    turns = self_play(atlas, seats, chance)

    met = history_of(turns)[:-1]
    coming = np.array([worths for turn in turns for worths in next_worths(turn, chance)][1:])
    estimates = atlas.worth[EXPERT][met]
    targets = (estimates + traced(coming - estimates)).ravel()
    tally = Tally(atlas.cities.take(met.ravel(), 1))
    plain = tally.total() + PLAIN * (CELLS - atlas.size[met.ravel()]).astype(np.float32)
    growth.learn(features.of_cities(tally), (targets - plain).astype(np.float32), rate)

    cities = np.array([turn.after.cities.ravel() for turn in turns])
    rivals = np.array([turn.after.rivals().ravel() for turn in turns])
    own, size = atlas.factories[cities], atlas.size[cities]
    races = features.of_races(own[:-1].ravel(), rivals[:-1].ravel(), size[:-1].ravel(), seats)
    race.learn(races, np.tile(factory_bonus(own[-1], rivals[-1]), len(turns) - 1), rate)
    return float(turns[-1].after.totals().mean())


def train(lessons: int, chance: Generator, start: Path | None) -> Foresight:
    if start:
        first, top_rate = trained(start), 0.001
    else:
        nothing, city = np.zeros(1, np.intp), Tally(masks.from_grids([{}]))
        races = untrained(features.of_races(nothing, nothing, nothing, 3), RACE, chance)
        first = Foresight(races, [untrained(features.of_cities(city), GROWTH, chance)])
        top_rate = 0.003
    growth, race = Learner(first.growth[EXPERT], chance, KEPT), Learner(first.race, chance)
    means = []
    for number in range(lessons):
        rate = top_rate * (1 - number / lessons)
        means.append(lesson(growth, race, SEATS[number % len(SEATS)], rate, chance))
        if len(means) % 60 == 0:
            print(f"Lesson {len(means)}: a mean city of {np.mean(means[-60:]):.2f}", flush=True)
    return Foresight(race.network, [growth.network])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=int, default=480, help=f"Of {CITIES_A_LESSON} cities")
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
