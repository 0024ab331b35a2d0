import pytest

from games.builtin.two_cities.bots.outlook import outlook
from games.builtin.two_cities.rules.notation import read
from games.builtin.two_cities.rules.outcomes import table_scores
from games.builtin.two_cities.rules.scoring import factory_count, score
from tests.games.builtin.two_cities.rules.positions import CASES


def test_a_finished_city_is_worth_its_score():
    grids = [read(city) for city in CASES["table"]["cities"]]
    for grid, points in zip(grids, table_scores(grids), strict=True):
        rivals = [factory_count(other) for other in grids if other is not grid]
        assert outlook(grid, rivals) == pytest.approx(points.total)


@pytest.mark.parametrize(
    ("promising", "cramped"),
    [
        pytest.param("SS../OO..", "OSSO/....", id="a shop line with room"),
        pytest.param("POO./OOO./.O..", "OOO./OPO./.O..", id="a park that can grow"),
        pytest.param("FOOO/OO../O...", "OOOO/OF../O...", id="a factory out of the way of houses"),
    ],
)
def test_of_two_cities_that_score_alike_it_prefers_the_one_with_room(promising, cramped):
    assert score(read(promising), 2) == score(read(cramped), 2)
    assert outlook(read(promising), [0]) > outlook(read(cramped), [0])


def test_a_house_counts_on_the_types_still_to_come():
    assert score(read("HH"), 2).total == 0
    assert outlook(read("HH"), [0]) > outlook(read("DD"), [0])


def test_factories_are_worth_more_in_the_lead():
    assert outlook(read("FFF"), [0, 1]) > outlook(read("FFF"), [5, 6])
