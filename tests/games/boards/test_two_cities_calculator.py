import json

import pytest

from tests.support.cast import refusal
from tests.support.server import ROOT

CASES = json.loads(next(ROOT.glob("tests/games/rules/two_cities/*cases.json")).read_text())


def ask(person, cities):
    return person.post("games/two-cities/score/", cities=cities)


def test_the_rulebook_table(stranger):
    table = CASES["table"]
    answer = ask(stranger, table["cities"]).json()
    assert [city["total"] for city in answer["cities"]] == table["city_totals"]
    assert [seat["score"] for seat in answer["seats"]] == table["seat_scores"]
    assert answer["seats"][table["winning_seat"]]["place"] == 1


def test_one_or_two_cities_have_no_seats_and_rank_their_own_factories(stranger):
    answer = ask(stranger, ["FF", " f./.s\n"]).json()
    assert [(city["factories"], city["total"]) for city in answer["cities"]] == [(8, 8), (3, 5)]
    assert "seats" not in answer


@pytest.mark.parametrize(
    ("cities", "cause"),
    [
        ([], "length >= 1"),
        (["S"] * 8, "length <= 7"),
        ("SSSS", "array"),
        ([4], "str"),
        (["S", "SSSSS"], "City 2: Row 1 has 5"),
        (["S/S/S/S/S"], "at most 4 rows"),
        (["SS/S"], "Row 2"),
        (["SX"], "'X'"),
    ],
)
def test_a_bad_city_is_refused_by_its_cause(stranger, cities, cause):
    response = ask(stranger, cities)
    assert refusal(response) == (400, "invalid")
    assert cause in response.json()["detail"]


def test_an_unknown_game_has_no_calculator(stranger):
    assert refusal(stranger.post("games/chess/score/", cities=["S"])) == (404, "not_found")
