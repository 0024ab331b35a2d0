from functools import reduce
from random import Random

import pytest

from leaderboards.statistics.estimates import Sums


def summed(matches):
    return reduce(Sums.plus, map(Sums.of_match, matches))


def test_a_mean_has_students_interval():
    margin = 2.776 * (2.5 / 5) ** 0.5
    found = summed([[1], [2], [3], [4], [5]]).mean()
    assert found == pytest.approx((3, 3 - margin, 3 + margin), abs=0.01)


def test_a_share_has_wilsons_interval():
    assert summed([[1]] * 8 + [[0]] * 2).share() == pytest.approx((0.8, 0.490, 0.943), abs=0.001)
    assert summed([[0]] * 10).share() == pytest.approx((0, 0, 0.278), abs=0.001)


def test_intervals_cover_the_truth_though_seats_share_their_luck():
    chance = Random(1)

    def match():
        deal = chance.gauss(50, 10)
        return [deal + chance.gauss(0, 2) for _ in range(chance.randint(2, 7))]

    found = [summed(match() for _ in range(30)).mean() for _ in range(400)]
    assert 0.91 < sum(low < 50 < high for _mean, low, high in found) / 400 < 0.98
