"""A network that rates cities as `normal` does, so that a search can foresee its moves."""

import numpy as np
from numpy.random import Generator

from games.builtin.two_cities.bots.outlook import factory_race, outlook
from games.builtin.two_cities.bots.search import features, masks
from games.builtin.two_cities.bots.search.masks import NUMBER, Cities, Floats
from games.builtin.two_cities.bots.search.network import (
    PLAIN,
    Foresight,
    Network,
)
from games.builtin.two_cities.bots.search.tally import CELLS, USUAL_RATE, Tally
from games.builtin.two_cities.rules.tiles import BUILDINGS, DUPLEXES, FACTORY, SINGLES
from scripts.two_cities_network.fitting import Learner, untrained
from scripts.two_cities_network.selfplay import Explorer, history_of, self_play

HIDDEN = (64, 32)
SEATS, TABLES, PASSES = 5, 10, 30


def options_met(foresight: Foresight, chance: Generator) -> Cities:
    """Cities from self-play, each with any tile on any spot, since a builder weighs those too."""
    atlas = Explorer(foresight, chance)
    history = history_of(self_play(atlas, SEATS, chance))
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
    cities = np.hstack([options_met(foresight, chance) for _ in range(TABLES)])
    tally = Tally(cities)
    inputs = features.of_cities(tally)
    targets = rules_of_thumb(cities) - tally.total() - PLAIN * (CELLS - masks.count(tally.built))
    learner = Learner(untrained(inputs, HIDDEN, chance), chance)
    for number in range(PASSES):
        learner.learn(inputs, targets, 0.004 * (1 - number / PASSES))
    print(f"The imitation is out by {np.std(learner.network(inputs) - targets):.2f} points")
    return learner.network
