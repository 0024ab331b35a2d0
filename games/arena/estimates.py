"""Figures from a sample, with their 95% confidence intervals."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    interval: tuple[float, float] | None
    """None if the sample is too small to tell."""

    def written(self, style: str) -> str:
        if self.interval is None:
            return f"{self.value:{style}}"
        low, high = self.interval
        return f"{self.value:{style}} ({low:{style}} to {high:{style}})"


def share(parts: Sequence[float]) -> Estimate:
    """Of values from 0 to 1, by Wilson's interval. Split wins make it a little too wide."""
    seen, pull = fmean(parts), _Z**2 / len(parts)
    middle = (seen + pull / 2) / (1 + pull)
    reach = sqrt(pull * seen * (1 - seen) + pull**2 / 4) / (1 + pull)
    return Estimate(
        seen, (max(0.0, min(seen, middle - reach)), min(1.0, max(seen, middle + reach)))
    )


def mean(values: Sequence[float]) -> Estimate:
    """By the normal approximation, which is too narrow for fewer than about 30 values."""
    middle = fmean(values)
    if len(values) < 2:
        return Estimate(middle, None)
    reach = _Z * stdev(values) / sqrt(len(values))
    return Estimate(middle, (middle - reach, middle + reach))


def percentile(counts: Counter[int], percent: int) -> int:
    """The least value that so many of the counted ones do not exceed."""
    values, enough = sorted(counts), counts.total() * percent
    running = zip(values, accumulate(counts[value] for value in values), strict=True)
    return next((value for value, so_far in running if 100 * so_far >= enough), 0)
