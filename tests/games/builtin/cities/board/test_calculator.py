import pytest

from games.builtin.cities.rules.cards import CARDS
from tests.support.cast import play_out, refusal

ROUTE = "games/cities/score/"


def test_a_city_is_scored_by_category(stranger):
    city = ["p:tree p:fountain R2", "w:ship Bm R1"]
    answer = stranger.post(ROUTE, city=city, cards=["red-pieces"]).json()
    cards = 3 * CARDS["red-pieces"].points
    assert answer == {
        **{"parks": 3, "water": 1, "monuments": 2, "cards": cards, "total": 6 + cards},
        "card_points": {"red-pieces": cards},
        "objectives_met": [],
    }


def test_the_objectives_that_a_city_meets_are_named(stranger):
    answer = stranger.post(ROUTE, city=["R4 B4 R4 G4"], cards=[]).json()
    assert answer["objectives_met"] == ["high-rise"]


def test_the_calculator_agrees_with_a_finished_match(ada, bo):
    for seat in ada.detail(play_out(ada.open_table(bo, game="cities")))["seats"]:
        told = seat["breakdown"]
        answer = ada.post(ROUTE, city=told["city"], cards=list(told["card_points"])).json()
        assert answer["total"] + told["rings"] == seat["score"]


def test_the_listed_cards_are_the_ones_that_it_takes(stranger):
    listed = stranger.get("games/cities/").json()["cards"]
    assert all(card["text"].startswith(f"{card['points']} per ") for card in listed)
    answer = stranger.post(ROUTE, city=["w"], cards=[card["id"] for card in listed]).json()
    assert len(answer["card_points"]) == 32


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "city"),
        ({"city": "R0"}, "array"),
        ({"city": []}, "length"),
        ({"city": ["R0 R9"]}, "Row 1 has 'R9'"),
        ({"city": ["R0 w", "p"]}, "Row 2"),
        ({"city": ["w"] * 11}, "at most 10 rows"),
        ({"city": ["w"], "cards": ["gold"]}, "no card “gold”"),
        ({"city": ["w"], "cards": ["height-1", "height-1"]}, "twice"),
    ],
)
def test_a_bad_question_is_refused_by_its_cause(stranger, body, cause):
    response = stranger.post(ROUTE, body)
    assert refusal(response) == (400, "invalid")
    assert cause in response.json()["detail"]
