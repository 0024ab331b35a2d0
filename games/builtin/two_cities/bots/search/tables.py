"""Many tables of one size, played in step. Every seat does what looks best for its own score.

Arrays run over tables, then over seats or cities, then over the tiles of a hand.
"""

from itertools import permutations

import numpy as np

from games.builtin.two_cities.bots.search import standing
from games.builtin.two_cities.bots.search.atlas import Atlas
from games.builtin.two_cities.bots.search.masks import Floats, Numbers
from games.builtin.two_cities.rules.ring import cities_of


class Tables:
    def __init__(self, atlas: Atlas, cities: Numbers, seats: int) -> None:
        self.atlas, self.cities, self.seats = atlas, cities, seats
        self.sides = np.array([cities_of(seat, seats) for seat in range(seats)]).T
        """Each seat's left city, and each seat's right city."""

    def rivals(self) -> Numbers:
        """For each city, a bit for each number of factories that another has."""
        bits = 1 << self.atlas.factories[self.cities]
        others = np.zeros_like(bits)
        for shift in range(1, bits.shape[1]):
            others |= np.roll(bits, shift, 1)
        return others

    def totals(self) -> Floats:
        """What each city is expected to score."""
        atlas = self.atlas
        return atlas.worth[self.cities] + self._bonus(atlas.factories[self.cities])

    def choose(self, hands: Numbers, whims: Floats) -> Numbers:
        """Where in its hand each seat has the tile for its left city, and that for its right.

        `whims` are the points by which it misjudges each tile.
        """
        atlas, factories = self.atlas, self.atlas.factories[self.cities]
        without, with_one = self._bonus(factories), self._bonus(factories + 1)
        offers = atlas.grown(self.cities[:, self.sides, None], hands[:, None])
        is_factory = atlas.factories[offers] > factories[:, self.sides, None]
        bonus = np.where(is_factory, with_one[:, self.sides, None], without[:, self.sides, None])
        worth = atlas.worth[offers] + bonus + whims[:, None]
        pairs = np.array(list(permutations(range(hands.shape[2]), 2)))
        left, right = worth[:, 0].take(pairs[:, 0], 2), worth[:, 1].take(pairs[:, 1], 2)
        scores = standing.seat_score(left, right, self.doubt(), self.seats)
        places: Numbers = pairs.take(scores.argmax(2), 0)
        return places

    def place(self, tiles: Numbers, side: int) -> None:
        """Each seat builds one tile, in its city on that side."""
        cities = self.sides[side]
        self.cities[:, cities] = self.atlas.grown(self.cities[:, cities], tiles)

    def place_better_way(self, seat: int, tiles: Numbers) -> None:
        """One seat builds its two tiles, and splits them by what it sees now."""
        own = self.sides[:, seat]
        both = Tables(self.atlas, np.tile(self.cities, (2, 1)), self.seats)
        both.cities[:, own] = self.atlas.grown(
            both.cities[:, own], np.vstack([tiles, tiles[:, ::-1]])
        )
        as_given, swapped = np.split(both.lead(seat), 2)
        self.cities = np.where((as_given >= swapped)[:, None], *np.split(both.cities, 2))

    def lead(self, seat: int) -> Floats:
        return standing.lead(self.totals(), seat, self.seats, self.doubt())

    def doubt(self) -> float:
        return standing.doubt(self.atlas.size[self.cities[0]].mean())

    def _bonus(self, factories: Numbers) -> Floats:
        # Few races differ, so each is rated once.
        races = self.rivals() << 10 | factories << 5 | self.atlas.size[self.cities]
        kinds, kind = np.unique(races, return_inverse=True)
        cities = self.cities.shape[1]
        return self.atlas.foresight.bonus(kinds >> 5 & 31, kinds >> 10, kinds & 31, cities)[kind]


def taken(hands: Numbers, places: Numbers) -> tuple[Numbers, Numbers]:
    """The tiles at those places in each hand, and the rest of it."""
    kept = np.ones(hands.shape, np.bool_)
    np.put_along_axis(kept, places, False, 2)
    rest = hands[kept].reshape(*hands.shape[:2], hands.shape[2] - 2)
    return np.take_along_axis(hands, places, 2), rest
