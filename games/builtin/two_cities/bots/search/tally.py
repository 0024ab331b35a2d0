"""The scoring rules again, for many cities at once. A test holds them equal to the plain ones."""

import numpy as np

from games.builtin.two_cities.bots.search.masks import (
    Cities,
    Floats,
    Numbers,
    Outline,
    around,
    count,
    union,
)
from games.builtin.two_cities.rules import scoring
from games.builtin.two_cities.rules.city import SIDE

CELLS = SIDE * SIDE
USUAL_RATE = 3
"""What a factory is taken to earn, until its city is compared with the others."""


def _shop_table() -> Numbers:
    """A knapsack: each straight line in turn may join the best split of the other shops."""
    sets, best = np.arange(1 << CELLS), np.zeros(1 << CELLS, np.intp)
    lines = {
        sum(1 << lane * across + place * along for place in range(first, last + 1))
        for along, across in ((1, SIDE), (SIDE, 1))
        for lane in range(SIDE)
        for first in range(SIDE)
        for last in range(first, SIDE)
    }
    for line in lines:
        having = np.flatnonzero(sets & line == line)
        joined = best[having ^ line] + scoring.SHOP_LINE[line.bit_count()]
        best[having] = np.maximum(best[having], joined)
    return best


def _park_table() -> Numbers:
    """Floods each set from its first park, and takes that group away, until none is left."""
    left, total = np.arange(1 << CELLS, dtype=np.uint16), np.zeros(1 << CELLS, np.intp)
    points = np.array([scoring.park_points(size) for size in range(CELLS + 1)])
    while left.any():
        group: Numbers = left & -left
        before = np.zeros_like(group)
        while (group != before).any():
            beside = (group & 0x7777) << 1 | (group & 0xEEEE) >> 1 | group << SIDE | group >> SIDE
            before, group = group, group | beside & left
        total += points[np.bitwise_count(group)]
        left ^= group
    return total


_SHOPS, _PARKS = _shop_table().astype(np.uint8), _park_table().astype(np.uint8)
_TAVERNS = np.array(scoring.TAVERN_SET, np.uint8)
_FULL_SET = len(scoring.OFFICE_SET) - 1
_OFFICES = np.array(
    [
        n // _FULL_SET * scoring.OFFICE_SET[-1] + scoring.OFFICE_SET[n % _FULL_SET]
        for n in range(CELLS + 1)
    ],
    np.uint8,
)


class Tally(Outline):
    def __init__(self, cities: Cities) -> None:
        super().__init__(cities)
        self.shops, self.factories, self.parks, self.offices, self.houses = cities[:5]
        self.taverns = union(cities[5:])
        self.lively, self.smoky = around(self.taverns), around(self.factories)
        types = (self.shops, self.factories, self.taverns, self.offices, self.parks)
        self.types = np.array([masks != 0 for masks in types])
        self.variety = self.types.sum(0, dtype=np.uint8)
        kinds = count(cities[5:])
        self.tavern_sets = [
            (kinds > repeat).sum(0, dtype=np.uint8) for repeat in range(kinds.max(initial=2))
        ]
        self.shop_points = _SHOPS.take(self.packed(self.shops))
        self.park_points = _PARKS.take(self.packed(self.parks))

    def total(self) -> Floats:
        """With factories at the usual rate."""
        points: Floats = (
            self.shop_points.astype(np.float32)
            + count(self.factories) * USUAL_RATE
            + sum(_TAVERNS.take(size) for size in self.tavern_sets)
            + _OFFICES.take(count(self.offices))
            + count(self.offices & self.lively)
            + self.park_points
            + count(self.houses & ~self.smoky) * self.variety
            + count(self.houses & self.smoky)
        )
        return points


def factory_bonus(own: Numbers, rivals: Numbers) -> Floats:
    """What factories earn beyond the usual rate. `rivals` has a bit set for each rival's count."""
    ahead = np.minimum(np.bitwise_count(rivals >> own + 1), len(scoring.FACTORY_RATES) - 1)
    bonus: Floats = (own * (np.take(scoring.FACTORY_RATES, ahead) - USUAL_RATE)).astype(np.float32)
    return bonus
