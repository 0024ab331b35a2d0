"""Every city met in one search, by number, so that none is rated or built on twice."""

import numpy as np

from games.builtin.two_cities.bots.search import masks
from games.builtin.two_cities.bots.search.masks import NO_TILE, Cities, Floats, Numbers
from games.builtin.two_cities.bots.search.network import Foresight
from games.builtin.two_cities.rules.tiles import BUILDINGS, FACTORY

_UNTRIED = -1
_WAYS = NO_TILE + 1


class Atlas:
    def __init__(self, foresight: Foresight) -> None:
        self.foresight = foresight
        self.cities: Cities = np.zeros((len(BUILDINGS), 0), np.uint64)
        self.worth: Floats = np.zeros(0, np.float32)
        self.factories: Numbers = np.zeros(0, np.intp)
        self.size: Numbers = np.zeros(0, np.intp)
        self._grown = np.zeros(0, np.int32)

    def add(self, cities: Cities, worth: Floats | None = None) -> Numbers:
        numbers = np.arange(cities.shape[1]) + len(self.worth)
        worth = self.foresight.worth(cities) if worth is None else worth
        self.cities = np.hstack([self.cities, cities])
        self.worth = np.hstack([self.worth, worth])
        self.factories = np.hstack([self.factories, masks.count(cities[BUILDINGS.index(FACTORY)])])
        self.size = np.hstack([self.size, masks.count(masks.union(cities))])
        if len(self._grown) < (needed := len(self.worth) * _WAYS):
            self._grown = np.hstack([self._grown, np.full(needed, _UNTRIED, np.int32)])
        self._grown[numbers * _WAYS + NO_TILE] = numbers
        return numbers

    def grown(self, cities: Numbers, tiles: Numbers) -> Numbers:
        """Each city with its tile on the best spot."""
        ways = cities * _WAYS + tiles
        if len(untried := np.unique(ways[self._grown[ways] == _UNTRIED])):
            self._try(untried)
        return np.asarray(self._grown[ways], np.intp)

    def appeal(self, worth: Floats) -> Floats:
        """What spots are chosen by. Training blurs it, to explore."""
        return worth

    def _try(self, ways: Numbers) -> None:
        numbers, tiles = np.divmod(ways, _WAYS)
        cities = self.cities.take(numbers, 1)
        way, bits = masks.each_bit(masks.spots(cities, tiles))
        # A city with no spot for its tile stays as it is.
        self._grown[ways] = numbers
        if len(way):
            options = masks.built_on(cities.take(way, 1), tiles[way], bits)
            worth = self.foresight.worth(options)
            best = _best_of_each(way, self.appeal(worth))
            added = self.add(options.take(best, 1), worth[best])
            self._grown[ways[way[best]]] = added


def _best_of_each(groups: Numbers, values: Floats) -> Numbers:
    """Where the highest value of each group is. The groups are in order."""
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    highest = np.repeat(np.maximum.reduceat(values, starts), np.diff(starts, append=len(groups)))
    tops = np.flatnonzero(values == highest)
    return tops[np.diff(groups[tops], prepend=-1) > 0]
