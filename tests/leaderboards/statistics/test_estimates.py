from functools import reduce
from random import Random

import pytest

from games.boards.registry import BOARDS
from leaderboards.statistics import report
from leaderboards.statistics.estimates import Sums
from leaderboards.statistics.measuring import MATCHES, RESULTS, WINS
from leaderboards.statistics.models import GameStatistics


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


def test_tables_of_ten_seats_and_more_keep_their_order():
    def table(size):
        wins = {str(seat): Sums.of_match([seat == 2]) for seat in range(size)}
        return {RESULTS: {MATCHES: Sums.of_match([1])}, WINS: wins}

    stored = GameStatistics(sums={"players": {"12": table(12), "3": table(3)}})
    seats = report.of(BOARDS["cities"], stored, False, "players", None).seats
    assert [(each.seat_count, each.seat) for each in seats if each.win_share] == [(3, 2), (12, 2)]
