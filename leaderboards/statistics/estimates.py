"""Means and shares with 95% intervals, from sums that can be added and taken away.

The seats of a match share a deal and often a city, so the unit of evidence is the match.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

FEWEST_FOR_INTERVAL = 5
"""Matches. With fewer, a mean has no interval."""

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float | None
    high: float | None


class Sums(NamedTuple):
    """Over matches, each of which gave `n` values that add up to `y`."""

    matches: int = 0
    n: int = 0
    y: float = 0
    nn: int = 0
    ny: float = 0
    yy: float = 0

    @classmethod
    def of_match(cls, values: Sequence[float]) -> "Sums":
        n, y = len(values), sum(values)
        return cls(1, n, y, n * n, n * y, y * y)

    def plus(self, other: Sequence[float], sign: int = 1) -> "Sums":
        return Sums._make(a + sign * b for a, b in zip(self, other, strict=True))

    def mean(self) -> Estimate:
        """A t interval, on the standard error of a ratio of clustered sums."""
        mean = self.y / self.n
        if self.matches < FEWEST_FOR_INTERVAL:
            return Estimate(mean, None, None)
        squares = max(0, self.yy - 2 * mean * self.ny + mean * mean * self.nn)
        error = sqrt(squares * self.matches / (self.matches - 1)) / self.n
        margin = _student(self.matches - 1) * error
        return Estimate(mean, mean - margin, mean + margin)

    def share(self) -> Estimate:
        """Wilson's interval, with each match as one trial."""
        share, weight = min(1, max(0, self.y / self.n)), _Z * _Z / self.matches
        middle = (share + weight / 2) / (1 + weight)
        margin = sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight)
        return Estimate(share, max(0, middle - margin), min(1, middle + margin))


def _student(freedom: int) -> float:
    """The 97.5th percentile of t, by the Cornish-Fisher series. From 4 it is within 0.01."""
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
