"""Small networks, trained by scripts/two_cities_network, foresee a city's final score."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from games.builtin.two_cities.bots.search import features
from games.builtin.two_cities.bots.search.masks import Cities, Floats, Numbers, count
from games.builtin.two_cities.bots.search.tally import CELLS, Tally, factory_bonus

WEIGHTS = Path(__file__).with_name("weights.npz")
PLAIN = np.float32(3.6)
"""About what an empty cell comes to earn. The network learns the difference from this."""
EXPERT, CASUAL = STYLES = range(2)
"""How a builder rates a city: as self-play has taught, or by the rules of thumb of `normal`."""
_FITS_IN_CACHE = 2048
_LAYERS = 3

# On a busy machine, sharing out matrices this small makes them tens of times slower.
threadpool_limits(1, user_api="blas")


@dataclass
class Network:
    layers: list[Floats]
    """Each has a row for each of its outputs, with the bias last."""

    def signals(self, inputs: Floats) -> list[Floats]:
        """The inputs, and then what each layer makes of them."""
        signals = [inputs]
        for layer in self.layers:
            output = layer[:, :-1] @ signals[-1]
            output += layer[:, -1:]
            if layer is not self.layers[-1]:
                np.maximum(output, 0, out=output)
            signals.append(output)
        return signals

    def __call__(self, inputs: Floats) -> Floats:
        answer: Floats = self.signals(inputs)[-1][0]
        return answer


@dataclass
class Foresight:
    race: Network
    growth: list[Network]
    """By style. Self-play has only the first."""

    def worth(self, cities: Cities) -> Floats:
        """The expected final totals, with factories at the usual rate. Exact for a full city.

        There is a row for each style.
        """
        starts = range(0, cities.shape[1], _FITS_IN_CACHE)
        return np.hstack([self._worth(cities[:, n : n + _FITS_IN_CACHE]) for n in starts])

    def _worth(self, cities: Cities) -> Floats:
        tally = Tally(cities)
        empty = CELLS - count(tally.built)
        if not empty.any():
            return np.tile(tally.total(), (len(self.growth), 1))
        inputs = features.of_cities(tally)
        beyond = np.array([network(inputs) for network in self.growth])
        worth: Floats = tally.total() + PLAIN * empty + beyond * (empty > 0)
        return worth

    def bonus(self, own: Numbers, rivals: Numbers, size: Numbers, cities: int) -> Floats:
        """The expected final `factory_bonus`. Exact for a full city."""
        foreseen = self.race(features.of_races(own, rivals, size, cities))
        return np.where(size < CELLS, foreseen, factory_bonus(own, rivals))

    def save(self, path: Path) -> None:
        networks = (self.race, *self.growth)
        np.savez_compressed(path, *(layer for network in networks for layer in network.layers))


@cache
def trained(path: Path = WEIGHTS) -> Foresight:
    with np.load(path) as stored:
        layers = list(stored.values())
    race, *growth = (Network(layers[n : n + _LAYERS]) for n in range(0, len(layers), _LAYERS))
    return Foresight(race, growth)
