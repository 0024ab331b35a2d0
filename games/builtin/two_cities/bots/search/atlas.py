"""Every city met in one search, by number, so that none is rated or built on twice."""

from typing import Any

import numpy as np

from games.builtin.two_cities.bots.search import masks
from games.builtin.two_cities.bots.search.masks import NO_TILE, Cities, Floats, Numbers
from games.builtin.two_cities.bots.search.network import EXPERT, Foresight
from games.builtin.two_cities.rules.tiles import BUILDINGS, FACTORY

_UNTRIED = -1
_WAYS = NO_TILE + 1


class Atlas:
    def __init__(self, foresight: Foresight) -> None:
        self.foresight = foresight
        self.count, styles = 0, len(foresight.growth)
        self.cities: Cities = np.zeros((len(BUILDINGS), 0), np.uint64)
        self.worth: Floats = np.zeros((styles, 0), np.float32)
        """By style, and then by city."""
        self.factories: Numbers = np.zeros(0, np.intp)
        self.size: Numbers = np.zeros(0, np.intp)
        self._grown = np.zeros((0, styles), np.int32)

    def add(self, cities: Cities, worth: Floats | None = None) -> Numbers:
        new = slice(self.count, self.count + cities.shape[1])
        self.count, numbers = new.stop, np.arange(new.start, new.stop)
        if self.count > len(self.size):
            self._make_room(self.count + 1024)
        self.cities[:, new] = cities
        self.worth[:, new] = self.foresight.worth(cities) if worth is None else worth
        self.factories[new] = masks.count(cities[BUILDINGS.index(FACTORY)])
        self.size[new] = masks.count(masks.union(cities))
        self._grown[numbers * _WAYS + NO_TILE] = numbers[:, None]
        return numbers

    def grown(self, cities: Numbers, tiles: Numbers, styles: Numbers | int = EXPERT) -> Numbers:
        """Each city with its tile on the spot that its builder's style takes to be best."""
        ways, count = cities * _WAYS + tiles, self._grown.shape[1]
        places = np.asarray(ways * count + styles, np.intp)
        found = self._grown.take(places)
        if (untried := found == _UNTRIED).any():
            self._try(distinct(ways[untried]))
            found = self._grown.take(places)
        return np.asarray(found, np.intp)

    def appeal(self, worth: Floats) -> Floats:
        """What spots are chosen by. Training blurs it, to explore."""
        return worth

    def _make_room(self, more: int) -> None:
        def longer(each: Any) -> Any:
            return np.concatenate([each, np.zeros((*each.shape[:-1], more), each.dtype)], -1)

        self.cities, self.worth = longer(self.cities), longer(self.worth)
        self.factories, self.size = longer(self.factories), longer(self.size)
        untried = np.full((more * _WAYS, self._grown.shape[1]), _UNTRIED, np.int32)
        self._grown = np.vstack([self._grown, untried])

    def _try(self, ways: Numbers) -> None:
        numbers, tiles = np.divmod(ways, _WAYS)
        cities = self.cities.take(numbers, 1)
        way, bits = masks.each_bit(masks.spots(cities, tiles))
        # A city with no spot for its tile stays as it is.
        self._grown[ways] = numbers[:, None]
        if len(way):
            options = masks.built_on(cities.take(way, 1), tiles[way], bits)
            worth = self.foresight.worth(options)
            best = np.array([_best_of_each(way, row) for row in self.appeal(worth)]).T
            kept = distinct(best.ravel())
            added = self.add(options.take(kept, 1), worth[:, kept])
            self._grown[ways[way[best[:, 0]]]] = added[np.searchsorted(kept, best)]


def distinct(numbers: Numbers) -> Numbers:
    """In order. It is several times faster than `np.unique`."""
    ordered = np.sort(numbers)
    return ordered[_firsts(ordered)]


def _firsts(ordered: Numbers) -> Numbers:
    """Where each run of equal numbers begins."""
    return np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))


def _best_of_each(groups: Numbers, values: Floats) -> Numbers:
    """Where the highest value of each group is. The groups are in order."""
    starts = _firsts(groups)
    highest = np.repeat(np.maximum.reduceat(values, starts), np.diff(starts, append=len(groups)))
    tops = np.flatnonzero(values == highest)
    return tops[_firsts(groups[tops])]
