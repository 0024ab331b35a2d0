"""Many tables of one size, played in step. Every seat does what looks best for its own score.

Arrays run over tables, then over seats or cities, then over the tiles of a hand.
"""

from functools import cache, lru_cache
from itertools import permutations

import numpy as np

from games.builtin.two_cities.bots.outlook import factory_race
from games.builtin.two_cities.bots.search import standing
from games.builtin.two_cities.bots.search.atlas import Atlas, distinct
from games.builtin.two_cities.bots.search.masks import Floats, Numbers
from games.builtin.two_cities.bots.search.network import EXPERT
from games.builtin.two_cities.bots.search.standing import Standing
from games.builtin.two_cities.bots.search.tally import CELLS, USUAL_RATE
from games.builtin.two_cities.rules.ring import cities_of


class Tables:
    def __init__(
        self, atlas: Atlas, cities: Numbers, seats: int, styles: Numbers | None = None
    ) -> None:
        self.atlas, self.cities, self.seats = atlas, cities, seats
        self.styles = np.full((len(cities), seats), EXPERT) if styles is None else styles
        self.sides = np.array([cities_of(seat, seats) for seat in range(seats)]).T
        """Each seat's left city, and each seat's right city."""

    def rivals(self) -> Numbers:
        """For each city, a bit for each number of factories that another has."""
        bits = 1 << self.atlas.factories[self.cities]
        once = twice = np.zeros(len(bits), np.intp)
        for city in bits.T:
            once, twice = once | city, twice | once & city
        others: Numbers = once[:, None] & ~bits | twice[:, None]
        return others

    def totals(self) -> Floats:
        """What each city is expected to score."""
        kinds, kind = self._races()
        totals: Floats = self.atlas.worth[EXPERT][self.cities] + self._bonus(kinds, 0)[kind]
        return totals

    def choose(self, hands: Numbers, whims: Floats, keen: int | None = None) -> Numbers:
        """Where in its hand each seat has the tile for its left city, and that for its right.

        `whims` are the points by which it misjudges each tile. The `keen` seat plays to win.
        """
        worth, pairs = self.worths(hands) + whims[:, None], _pairs(hands.shape[2])
        left, right = worth[:, 0].take(pairs[:, 0], 2), worth[:, 1].take(pairs[:, 1], 2)
        scores = standing.seat_score(left, right, self.doubt(), self.seats)
        if keen is not None:
            totals = np.repeat(self.totals(), len(pairs), 0)
            totals[:, self.sides[:, keen]] = np.c_[left[:, keen].ravel(), right[:, keen].ravel()]
            aims = standing.of_seat(totals, keen, self.seats, self.doubt()).aim
            scores[:, keen] = aims.reshape(-1, len(pairs))
        places: Numbers = pairs.take(scores.argmax(2), 0)
        return places

    def worths(self, hands: Numbers) -> Floats:
        """What each seat expects of a city with a tile of its hand. By table, side, seat, tile."""
        atlas, styles = self.atlas, self.styles[:, None, :, None]
        own, (kinds, kind) = self.cities[:, self.sides, None], self._races()
        offers = atlas.grown(own, hands[:, None], styles)
        bonuses = [self._bonus(kinds, more) for more in (0, 1)]
        if styles.any():
            cells = int(atlas.size[offers[0]].max())
            bonuses += [_casual_bonus(kinds, more, cells) for more in (0, 1)]
        more = atlas.factories[offers] - atlas.factories[own]
        bonus = np.concatenate(bonuses)[
            (2 * styles + more) * len(kinds) + kind[:, self.sides, None]
        ]
        worths: Floats = atlas.worth.take(styles * atlas.worth.shape[1] + offers) + bonus
        return worths

    def place(self, tiles: Numbers, side: int) -> None:
        """Each seat builds one tile, in its city on that side."""
        cities = self.sides[side]
        self.cities[:, cities] = self.atlas.grown(self.cities[:, cities], tiles, self.styles)

    def place_better_way(self, seat: int, tiles: Numbers) -> None:
        """One seat builds its two tiles, and splits them by what it sees now."""
        own = self.sides[:, seat]
        both = Tables(self.atlas, np.tile(self.cities, (2, 1)), self.seats)
        both.cities[:, own] = self.atlas.grown(
            both.cities[:, own], np.vstack([tiles, tiles[:, ::-1]])
        )
        as_given, swapped = np.split(both.standing(seat).aim, 2)
        self.cities = np.where((as_given >= swapped)[:, None], *np.split(both.cities, 2))

    def standing(self, seat: int) -> Standing:
        return standing.of_seat(self.totals(), seat, self.seats, self.doubt())

    def doubt(self) -> float:
        return standing.doubt(self.atlas.size[self.cities[0]].mean())

    def _races(self) -> tuple[Numbers, Numbers]:
        """The few kinds of factory race, so that each is rated once, and each city's kind."""
        atlas = self.atlas
        races = self.rivals() << 10 | atlas.factories[self.cities] << 5 | atlas.size[self.cities]
        kinds = distinct(races.ravel())
        return kinds, np.searchsorted(kinds, races)

    def _bonus(self, kinds: Numbers, more: int) -> Floats:
        own, cities = (kinds >> 5 & 31) + more, self.cities.shape[1]
        return self.atlas.foresight.bonus(own, kinds >> 10, kinds & 31, cities)


def _casual_bonus(kinds: Numbers, more: int, cells: int) -> Floats:
    return np.array([_rule_of_thumb(k >> 5, more, cells) for k in kinds.tolist()], np.float32)


@lru_cache(maxsize=16384)
def _rule_of_thumb(race: int, more: int, cells: int) -> float:
    own, rivals = (race & 31) + more, frozenset(n for n in range(CELLS + 1) if race >> 5 + n & 1)
    return factory_race(own, rivals, CELLS - cells) - USUAL_RATE * own


@cache
def _pairs(hand: int) -> Numbers:
    return np.array(list(permutations(range(hand), 2)))


def taken(hands: Numbers, places: Numbers) -> tuple[Numbers, Numbers]:
    """The tiles at those places in each hand, and the rest of it."""
    kept = np.ones(hands.shape, np.bool_)
    np.put_along_axis(kept, places, False, 2)
    rest = hands[kept].reshape(*hands.shape[:2], hands.shape[2] - 2)
    return np.take_along_axis(hands, places, 2), rest
