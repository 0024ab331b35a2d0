import hashlib

import pytest

from games.bots.registry import bots_of
from games.models import Match
from games.rules import deal
from games.rules.registry import GAMES
from tests.support.cast import EVERY_GAME, SEED, play_out, refusal


@EVERY_GAME
def test_a_table_waits_until_it_is_full(ada, bo, game):
    match = ada.open_table(game=game, seats=3, bots=["easy"])
    waiting = ada.view(match)
    assert (waiting["status"], waiting["view"], waiting["legal"]) == ("open", None, [])

    bo.post(f"matches/{match}/join/")
    started = ada.view(match)
    assert started["status"] == "playing"
    assert started["seq"] > waiting["seq"]


@EVERY_GAME
def test_the_commitment_comes_first_and_the_seed_last(ada, stranger, game):
    match = ada.open_table(game=game, bots=["easy", "easy"])
    seed = Match.objects.get().seed
    for reader in (ada, stranger):
        for path in (f"matches/{match}/", f"matches/{match}/view/", "tables/", "me/matches/"):
            assert seed not in reader.get(path).text
        assert seed not in reader.browser().get(f"/matches/{match}/").text
        assert "moves" not in reader.detail(match)
    commitment = stranger.detail(match)["commitment"]

    play_out(match)
    assert hashlib.sha256(bytes.fromhex(stranger.detail(match)["seed"])).hexdigest() == commitment


def test_seats_are_shuffled_by_the_seed(ada, bo):
    match = ada.open_table(bo, bots=["easy", "normal", "easy"])
    order = ["ada", "bo", "easy", "normal", "easy"]
    expected = deal.shuffled(bytes.fromhex(Match.objects.get().seed), "seats", order)
    assert tuple(s["bot"] or s["player"] for s in ada.detail(match)["seats"]) == expected


@EVERY_GAME
def test_a_chosen_seed_fixes_the_seats_and_the_deal(ada, bo, cy, game):
    first = ada.open_table(bo, cy, game=game, bots=["easy"], seed=SEED)
    second = cy.open_table(ada, bo, game=game, bots=["easy"], seed=SEED.upper())
    detail = ada.detail(first)
    assert [s["bot"] or s["player"] for s in detail["seats"]] == ["ada", "bo", "cy", "easy"]
    assert (detail["rated"], detail["seed_chosen"]) == (False, True)
    assert ada.view(first)["view"] == cy.view(second)["view"]


@pytest.mark.parametrize(
    ("asked", "rated"),
    [({}, True), ({"rated": False}, False), ({"private": True, "rated": True}, False)],
)
def test_a_match_is_rated_wherever_it_can_be(ada, asked, rated):
    assert ada.detail(ada.open_table(seats=3, **asked))["rated"] is rated


@EVERY_GAME
def test_the_limits_on_seats_hold_from_both_sides(ada, game):
    least, most = GAMES[game].seats[0], GAMES[game].seats[-1]
    answers = [ada.post("matches/", game=game, seats=n) for n in (least - 1, least, most, most + 1)]
    assert [answer.status_code for answer in answers] == [400, 201, 201, 400]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"game": "chess"}, "game"),
        ({"game": ["two-cities"]}, "game"),
        ({"seats": "many"}, "seats"),
        ({"seats": True}, "seats"),
        ({"seats": 10**30}, "2 to 7"),
        ({"bots": ["easy"] * 3}, "too many bots"),
        ({"bots": ["genius"]}, "genius"),
        ({"bots": "easy"}, "bots"),
        ({"bots": [None]}, "bots.0"),
        ({"seed": "abc"}, "64 hex"),
        ({"seed": "\0" * 64}, "seed"),
        ({"private": "maybe"}, "private"),
        ({"options": {"fog": True}}, "fog"),
        ({"clock": {"bank": 0, "increment": 5}}, "clock"),
        ({"seets": 3}, "seets"),
    ],
)
def test_a_bad_table_is_refused_by_its_cause(ada, wrong, cause):
    response = ada.post("matches/", {"game": "two-cities", "seats": 3} | wrong)
    assert refusal(response) == (400, "invalid")
    assert cause in response.json()["detail"]
    assert not Match.objects.exists()


def test_a_level_that_the_game_lacks_is_refused(ada, monkeypatch):
    monkeypatch.delitem(bots_of("two-cities"), "strong")
    response = ada.post("matches/", game="two-cities", seats=3, bots=["strong"])
    assert refusal(response) == (400, "invalid")
    assert "no strong bot yet" in response.json()["detail"]


def test_a_table_needs_an_account(stranger):
    response = stranger.post("matches/", game="two-cities", seats=3)
    assert refusal(response) == (401, "not_authenticated")
    assert response["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(
    ("name", "value"),
    [("seats", "3"), ("seats", 3.0), ("rated", "no"), ("private", 1), ("seed", int("1" * 64))],
)
def test_a_field_of_the_wrong_type_is_named(ada, name, value):
    response = ada.post("matches/", **{"game": "two-cities", "seats": 3, name: value})
    assert refusal(response) == (400, "invalid")
    assert response.json()["detail"].startswith(f"{name}: Expected")
