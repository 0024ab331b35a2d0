from functools import cache

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.builtin.two_cities.rules import scoring
from games.builtin.two_cities.rules.notation import read
from games.builtin.two_cities.rules.outcomes import outcomes, table_scores
from games.rules.places import places
from tests.games.builtin.two_cities.rules.positions import CASES


def score(city, factory_rate=2):
    return scoring.score(read(city), factory_rate)


def cities(letters):
    rows = st.text(st.sampled_from(letters), min_size=4, max_size=4)
    return st.lists(rows, min_size=4, max_size=4).map("/".join)


@pytest.mark.parametrize("case", CASES["cities"], ids=lambda case: case["name"])
def test_worked_example(case):
    points = score(case["city"], case.get("factory_rate", 2))
    assert {name: getattr(points, name) for name in case["expected"]} == case["expected"]


def test_the_worked_table():
    table = CASES["table"]
    grids = [read(city) for city in table["cities"]]
    seats = outcomes(grids, len(grids))
    assert [points.total for points in table_scores(grids)] == table["city_totals"]
    assert [seat.score for seat in seats] == table["seat_scores"]
    assert [n for n, place in enumerate(places(seats)) if place == 1] == [table["winning_seat"]]


def shops_by_brute_force(city):
    """Tries every way to call each shop part of a row or part of a column."""
    rows = city.split("/")
    shops = [(x, y) for y in range(4) for x in range(4) if rows[y][x] == "S"]
    best = 0
    for choice in range(2 ** len(shops)):
        across, down = [["."] * 4 for _ in range(4)], [["."] * 4 for _ in range(4)]
        for bit, (x, y) in enumerate(shops):
            if choice >> bit & 1:
                across[y][x] = "S"
            else:
                down[x][y] = "S"
        best = max(best, sum(runs("".join(line)) for line in across + down))
    return best


@cache
def runs(line):
    return sum({0: 0, 1: 2, 2: 5, 3: 10, 4: 16}[len(run)] for run in line.split("."))


@given(cities("S.").filter(lambda city: city.count("S") <= 11))
@example("SSS./SSSS/SSSS/.SS.")
def test_shops_score_the_best_of_all_splits(city):
    assert score(city).shops == shops_by_brute_force(city)


@given(cities("SFPOHDEMB."))
def test_each_building_is_explained_once(city):
    grid = read(city)
    reasons = [r for r in scoring.explain(grid, 2) if r.rule != "office_by_tavern"]
    assert sorted(cell for reason in reasons for cell in reason.cells) == sorted(grid)


@given(cities("SFPOHDEMB."))
def test_a_city_scores_the_same_when_turned(city):
    turned = "/".join(map("".join, zip(*reversed(city.split("/")), strict=True)))
    assert score(turned) == score(city)


@pytest.mark.parametrize(
    ("table", "rates"),
    [
        ("FFFF/F... FFFF/F... FFF FF F", [4, 4, 3, 2, 2]),
        ("FF F F", [4, 3, 3]),
        ("F F F", [4, 4, 4]),
        ("F FFFF FFF FF", [2, 4, 3, 2]),
    ],
)
def test_factories_pay_by_rank_and_ties_use_up_none(table, rates):
    assert scoring.factory_rates([read(city) for city in table.split()]) == rates


def test_parks_have_no_cap():
    assert score("PPPP/PPPP/PPPP/PPPP").parks == 12 + 13


def test_all_taverns_are_one_type_to_a_house():
    assert score("HDEM").houses == 1


def test_a_house_beside_factories_earns_exactly_one():
    assert score("FHF./SPOD").houses == 1
