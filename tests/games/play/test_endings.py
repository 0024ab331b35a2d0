import csv
import io
import random

import pytest
from msgspec.structs import replace

from games.boards.registry import BOARDS
from games.history import pictures
from games.models import Match, Seat
from games.play import writer
from games.play.endings import ending
from tests.support.cast import EVERY_GAME, SEED, play_out
from tests.support.entrance import download
from tests.support.history import body

LAST = "A forfeit is placed behind all who stayed, whatever its score."


def snapshot(match_id):
    match = Match.objects.get(pk=match_id)
    return match.snapshot(match.load_seats())


def resigned(match, *people):
    for person in people:
        assert person.post(f"matches/{match}/resign/").status_code == 200
    return play_out(match)


def test_each_tie_break_is_named_with_its_numbers_as_on_the_score_pad(ada, bo, cy, stranger):
    match = ada.open_table(bo, cy, seed=SEED)
    assert stranger.view(match)["ending"] is None
    told = stranger.view(play_out(match, 1))["ending"]
    assert told["reasons"] == [
        "bo is ahead of cy on shops built, 8 to 4.",
        "cy is ahead of ada on the stronger city, 48 to 39.",
    ]
    seats = stranger.detail(match)["seats"]
    grids = {city["city"]: city["grid"] for seat in seats for city in seat["breakdown"]["cities"]}
    pad = stranger.post("games/two-cities/score/", cities=[*map(grids.get, range(3))], explain=True)
    assert told["tiebreaks"] == pad.json()["tiebreaks"]


def test_two_seats_go_straight_to_buildings_and_cities_to_rings(ada, bo, cy):
    duel = play_out(ada.open_table(bo, seed=SEED), 16)
    assert ada.view(duel)["ending"]["reasons"] == ["ada is ahead of bo on shops built, 6 to 4."]
    cities = play_out(ada.open_table(bo, cy, game="cities", seed=SEED), 1)
    assert ada.view(cities)["ending"] == {
        "reasons": ["cy is ahead of ada on points from rings, 8 to 0."],
        "tiebreaks": [{"ahead": 2, "behind": 0, "by": "rings", "counts": [8, 0]}],
        "bot_finished": [],
    }


@EVERY_GAME
def test_a_board_words_every_tie_break_of_its_rules(game):
    board = BOARDS[game]
    rules = board.game.rules
    for seats in board.game.seats:
        state, chance = rules.start(bytes(32), seats, rules.options_type()), random.Random(0)
        while awaited := rules.awaiting(state):
            state = rules.apply(state, awaited[0], chance.choice(rules.legal(state, awaited[0])))
        assert len(board.tiebreaks(seats)) == len(rules.result(state)[0].tiebreaks)


def test_a_ruling_replaces_the_tie_breaks(ada, bo, cy):
    match = play_out(ada.open_table(bo, cy, seed=SEED), 1)
    writer.correct(match, False, [1, 1, 3])
    told = ada.view(match)["ending"]
    assert told["reasons"] == ["A ruling set the places, so they need not follow the scores."]
    assert told["tiebreaks"] == []


def test_a_shared_place_is_explained(ada, bo):
    over = snapshot(play_out(ada.open_table(bo, seed=SEED)))
    level = replace(over, seats=tuple(replace(seat, place=1) for seat in over.seats))
    assert ending(level).reasons == ["ada and bo are level on every tie-break."]


@pytest.mark.parametrize(
    ("forfeit", "sentence"),
    [
        ("resigned", "bo resigned."),
        ("timeout", "bo ran out of time."),
        ("withdrawn", "bo was withdrawn by an organiser."),
    ],
)
def test_a_forfeit_is_named_and_enters_no_tie_break(ada, bo, cy, forfeit, sentence):
    match = play_out(ada.open_table(bo, cy, seed=SEED), 1)
    Seat.objects.filter(match=match, number=1).update(forfeit=forfeit, stand_in=True, place=4)
    assert ada.view(match)["ending"]["reasons"] == [
        sentence,
        LAST,
        "cy is ahead of ada on the stronger city, 48 to 39.",
    ]


def test_nobody_wins_where_everyone_left(ada, bo):
    match = resigned(ada.open_table(bo, seed=SEED), ada, bo)
    assert ada.view(match)["ending"]["reasons"][2:] == [
        "Everyone forfeited, so nobody wins.",
        "The first to leave is last.",
    ]


def test_a_deadline_is_named(ada, bo):
    writer.finish_by_bots(match := ada.open_table(bo, seed=SEED))
    told = ada.view(play_out(match))["ending"]
    assert told["reasons"][0] == "The deadline passed, so bots made the last moves."
    assert told["bot_finished"] == [0, 1]


def test_a_substitute_is_not_said_to_have_resigned(ada, bo, cy):
    match = ada.open_table(bo, seed=SEED)
    ada.post(f"matches/{match}/resign/")
    writer.substitute(match, 0, cy.player)
    reasons = bo.view(play_out(match))["ending"]["reasons"]
    assert reasons == ["cy took over a seat that was already forfeited.", LAST]


def test_a_match_aborted_after_its_start_says_why(ada, bo):
    deserted = resigned(ada.open_table(bo), ada, bo)
    why, *who = ada.view(deserted)["ending"]["reasons"]
    assert why == "It was left before real play, so the match is off and changes no rating."
    assert sorted(who) == ["ada resigned.", "bo resigned."]
    Seat.objects.update(forfeit="timeout")
    assert ada.view(deserted)["ending"]["reasons"] == ["Nobody moved in time, so the match is off."]
    ada.post(f"matches/{(unstarted := ada.open_table(seats=2))}/leave/")
    assert ending(snapshot(unstarted)) is None


@EVERY_GAME
def test_a_forfeited_score_is_marked_wherever_it_shows(ada, bo, stranger, game):
    match, web = ada.open_table(bo, game=game, seed=SEED), stranger.browser()
    ada.post(f"matches/{match}/resign/")
    assert "ada: resigned" in bo.browser().get("/").text
    play_out(match)
    team = BOARDS[game].game.cooperative
    seats = stranger.detail(match)["seats"]
    assert [seat["bot_finished"] for seat in seats] == [True, team]
    assert stranger.view(match)["ending"]["bot_finished"] == ([0, 1] if team else [0])
    assert download(ada.browser())["matches"][0]["seats"] == seats

    rows = csv.DictReader(io.StringIO(body(stranger.get("matches/export/", format="csv")).decode()))
    marks = [(row["forfeit"], row["bot_finished"]) for row in rows]
    assert marks == [("resigned", "true"), ("", "true" if team else "false")]

    assert f"ada {seats[0]['score']} (resigned)" in web.get(f"/matches/{match}/").text
    stored = Match.objects.get(pk=match)
    drawn = pictures.svg(stored, stored.load_seats())
    assert ">resigned<" in drawn
    assert ">resigned<" in web.get("/players/ada/").text
    for shown in (drawn, web.get("/players/bo/").text):
        assert (">a teammate left<" in shown) == team
