"""From the expected totals of the cities to how well a seat stands."""

from math import sqrt

import numpy as np

from games.builtin.two_cities.bots.search.masks import Floats
from games.builtin.two_cities.bots.search.tally import CELLS
from games.builtin.two_cities.rules.ring import cities_of

CIVIC_PRIDE = 0.3
"""The share of a seat's standing that is just its own two cities, whatever the rivals have."""


def doubt(size: float) -> float:
    """The standard deviation of a city's final total, given so many cells. Never quite nothing."""
    return sqrt(0.6 + 1.1 * (CELLS - size))


def seat_score(one: Floats, other: Floats, doubt: float, seats: int) -> Floats:
    if seats == 2:
        return one + other
    # With no doubt this is the lower. Early on, either may yet prove the weaker.
    apart: Floats = np.sqrt((one - other) ** 2 + 1.3 * doubt**2)
    return (one + other - apart) / 2


def lead(totals: Floats, seat: int, seats: int, doubt: float) -> Floats:
    """About how many points the seat will finish ahead of its best rival."""
    own = cities_of(seat, seats)
    score = seat_score(totals[:, own[0]], totals[:, own[1]], doubt, seats)

    def margin(rival: int) -> Floats:
        theirs = cities_of(rival, seats)
        if set(own).isdisjoint(theirs):
            return score - seat_score(totals[:, theirs[0]], totals[:, theirs[1]], doubt, seats)
        # The shared city counts for both, even in the tie-break, so the other two decide.
        (mine,), (its,) = set(own).difference(theirs), set(theirs).difference(own)
        return totals[:, mine] - totals[:, its]

    margins = np.array([margin(rival) for rival in range(seats) if rival != seat])
    blur = 0.8 * doubt
    narrowest: Floats = -blur * np.logaddexp.reduce(-margins / blur)
    pride: Floats = totals[:, own].mean(1)
    return (1 - CIVIC_PRIDE) * narrowest + CIVIC_PRIDE * pride
