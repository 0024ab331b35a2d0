from collections import Counter

import pytest

from games.arena import estimates


@pytest.mark.parametrize(
    ("hits", "tries", "interval"),
    [(5, 10, (0.2366, 0.7634)), (0, 10, (0, 0.2775)), (100, 100, (0.9630, 1))],
)
def test_a_share_has_wilsons_interval(hits, tries, interval):
    share = estimates.share([1] * hits + [0] * (tries - hits))
    assert share.value == hits / tries
    assert share.interval == pytest.approx(interval, abs=1e-4)


def test_a_mean_has_an_interval_from_the_second_value_on():
    assert estimates.mean([7]).written(".1f") == "7.0"
    assert estimates.mean([6, 8]).written(".2f") == "7.00 (5.04 to 8.96)"


def test_a_percentile_is_a_value_that_was_counted():
    assert estimates.percentile(Counter({1: 95, 900: 5}), 95) == 1
    assert estimates.percentile(Counter({1: 94, 900: 6}), 95) == 900
