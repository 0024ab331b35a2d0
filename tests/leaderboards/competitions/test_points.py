from datetime import UTC, datetime, timedelta
from fractions import Fraction
from statistics import mean
from zoneinfo import ZoneInfo

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from leaderboards.competitions import points, schedule

WEEK = 7 * 24 * 60


@pytest.mark.parametrize(
    ("places", "earned"),
    [
        ([1, 2, 3, 4], [10, 6, 3, 1]),
        ([3, 1, 1, 4], [3, 8, 8, 1]),
        ([1, 2, 3], [9, 4.5, 1.5]),
    ],
)
def test_points_at_four_seats(places, earned):
    assert points.place_points(places, points.usual_prizes(4)) == earned


@given(st.lists(st.integers(1, 7), min_size=1, max_size=7), st.integers(2, 7))
def test_every_table_has_the_mean_of_a_bye(places, seats):
    earned = points.place_points(places, points.usual_prizes(seats))
    assert sum(earned) == len(places) * Fraction((seats + 1) * (seats + 2), 6)


@pytest.mark.parametrize(
    ("full", "scaled"),
    [
        ([5, 3, 2, 0], [5, 3, 2, 0]),
        ([5, 3, 2, 0], [4.5, 3, 0]),
        ([5, 3, 2, 0], [5, 0]),
        ([5, 3, 2, 0], [2.5]),
        ([1, 0, 0, 0], [0.75, 0, 0]),
        ([4, 2, 0], [4, 3, 2, 1, 0]),
        ([3, 1], [3.6, 1.8, 0.6]),
    ],
)
def test_an_organisers_points_are_scaled_as_the_usual_ones_are(full, scaled):
    assert points.scaled(points.as_prizes(full), len(scaled)) == points.as_prizes(scaled)


@given(st.lists(st.integers(0, 4), min_size=2, max_size=7), st.integers(2, 12))
def test_any_points_keep_their_mean_and_order_and_a_win_its_lead(given_points, size):
    full = points.as_prizes(sorted(given_points, reverse=True))
    assume(full[0] > full[-1])
    scaled = points.scaled(full, size)
    assert (len(scaled), mean(scaled)) == (size, mean(full))
    assert list(scaled) == sorted(scaled, reverse=True)
    assert scaled[0] > scaled[1] or full[0] == full[1]


def test_ties_go_to_wins_then_seconds_then_shares_and_are_then_shared():
    def result(who, place, share=1):
        return points.Result(who, Fraction(5), place, Fraction(share))

    earned = [result("a", 3, 0.5), result("b", 3), result("c", 2), result("d", 1), result("e", 3)]
    table = [(row.rank, row.who) for row in points.standings("abcdef", earned)]
    assert table == [(1, "d"), (2, "c"), (3, "b"), (3, "e"), (5, "a"), (6, "f")]


def test_a_weekly_stage_keeps_its_hour_across_daylight_saving():
    zone = ZoneInfo("Europe/Berlin")
    start = datetime(2027, 3, 25, 19, tzinfo=zone).astimezone(UTC)
    following = schedule.next_after(start, WEEK, zone.key, now=start + timedelta(minutes=3))
    assert following == datetime(2027, 4, 1, 19, tzinfo=zone)
    assert following - start == timedelta(days=7, hours=-1)


def test_a_late_start_keeps_to_the_schedule_and_leaves_time_to_play():
    start = datetime(2027, 1, 1, tzinfo=UTC)
    ends = [schedule.next_after(start, WEEK, "UTC", start + timedelta(d)) for d in (3, 4, 30)]
    assert [(end - start).days for end in ends] == [7, 14, 35]
