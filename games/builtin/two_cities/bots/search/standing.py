"""From the expected totals of the cities to how well a seat stands."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from games.builtin.two_cities.bots.search.masks import Floats
from games.builtin.two_cities.bots.search.tally import CELLS
from games.builtin.two_cities.rules.ring import cities_of

WIN = 8.0
"""The points in each of its cities that a seat would give for a win. So it builds well when the
match is settled, and fights when it is close. At more it builds worse, and wins hardly more."""
SHARPEST = 0.5
"""Even a finished table is judged to within this, or a search would need far more worlds."""


class Standing(NamedTuple):
    score: Floats
    aim: Floats
    """What the seat plays for."""
    slope: Floats
    """What a point more in both of its cities would add to that."""


def doubt(size: float) -> float:
    """The standard deviation of a city's final total, given so many cells."""
    return sqrt(0.6 + 1.1 * (CELLS - size)) if size < CELLS else 0.0


def seat_score(one: Floats, other: Floats, doubt: float, seats: int) -> Floats:
    if seats == 2:
        return one + other
    # With no doubt this is the lower. Early on, either may yet prove the weaker.
    apart: Floats = np.sqrt((one - other) ** 2 + 1.3 * doubt**2)
    return (one + other - apart) / 2


def of_seat(totals: Floats, seat: int, seats: int, doubt: float) -> Standing:
    own, blur = cities_of(seat, seats), max(0.8 * doubt, SHARPEST)
    score = seat_score(totals[:, own[0]], totals[:, own[1]], doubt, seats)

    def margin(rival: int) -> Floats:
        theirs = cities_of(rival, seats)
        if set(own).isdisjoint(theirs):
            lead = score - seat_score(totals[:, theirs[0]], totals[:, theirs[1]], doubt, seats)
            # Scores are whole numbers, so to hold the tie-break is as good as half a point.
            higher = np.maximum(*totals.T[list(own)]) - np.maximum(*totals.T[list(theirs)])
            tie_break: Floats = np.tanh(higher / blur) / 2
            return lead if seats == 2 else lead + tie_break
        # The shared city counts for both, even in the tie-break, so the other two decide.
        (mine,), (its,) = set(own).difference(theirs), set(theirs).difference(own)
        return totals[:, mine] - totals[:, its]

    margins = np.array([margin(rival) for rival in range(seats) if rival != seat])
    odds_against = np.exp(np.minimum(-margins / blur, 30))
    wins = 1 / (1 + odds_against.sum(0))
    aim = (totals[:, own[0]] + totals[:, own[1]]) / 2 + WIN * wins
    return Standing(score, aim, 1 + WIN * wins * (1 - wins) / blur)
