import json

import pytest

from tests.support.cast import refusal
from tests.support.server import ROOT

CASES = json.loads(next(ROOT.glob("tests/games/builtin/two_cities/rules/*cases.json")).read_text())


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


def explained(stranger, cities, **more):
    return stranger.post("games/two-cities/score/", cities=cities, explain=True, **more).json()


def test_two_seats_each_score_the_sum_of_their_own_pair(stranger):
    answer = explained(stranger, ["SSSS", "S", "PP", "PPP"], seats=2)
    assert answer["seats"] == [{"score": 18, "place": 2}, {"score": 20, "place": 1}]


def test_seats_must_fit_the_cities(stranger):
    response = stranger.post("games/two-cities/score/", cities=["S", "S"], seats=2)
    assert refusal(response) == (400, "invalid")
    assert response.json()["detail"] == "2 seats build 4 cities."


def test_the_reasons_add_up_to_each_total(stranger):
    answer = explained(stranger, ["SSSS/HHOM/OPOO/OPHP", "FFH", "F"])
    sums = [sum(reason["points"] for reason in city) for city in answer["reasons"]]
    assert sums == [city["total"] for city in answer["cities"]] == [56, 9, 3]


@pytest.mark.parametrize(
    ("cities", "seats", "tiebreaks"),
    [
        (["S", "SS", "SSS"], 3, [(0, 1, "other_city", [10, 5])]),
        (["S", "P", "P"], 3, [(0, 2, "shops", [1, 0]), (1, 2, "shops", [1, 0])]),
        (["P", "P", "O/D", "."], 2, []),
        (["P", ".", "D", "D"], 2, [(1, 0, "taverns", [2, 0])]),
        (["S", "S", "S"], 3, []),
    ],
)
def test_a_tie_is_told_with_what_broke_it(stranger, cities, seats, tiebreaks):
    told = explained(stranger, cities, seats=seats)["tiebreaks"]
    assert [(t["ahead"], t["behind"], t["by"], t["counts"]) for t in told] == tiebreaks


def test_only_a_game_with_a_score_pad_offers_one(stranger):
    pages = stranger.browser()
    for path in ("/", "/games/two-cities/rules/"):
        assert "/games/two-cities/pad/" in pages.get(path).text
    assert "/pad/" not in pages.get("/games/cities/rules/").text
    assert pages.get("/games/cities/pad/").status_code == 404
