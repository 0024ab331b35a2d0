"""Seat 0 is the bot. It shares city 0 with seat 1, a person unless said, and city 2 with seat 2."""

from random import Random

import pytest

from games.bots.protocol import situation
from games.builtin.two_cities.bots import BOTS
from games.builtin.two_cities.rules.moves import Place, Suggest
from tests.games.builtin.two_cities.rules.positions import RULES, placing, play

pytestmark = pytest.mark.parametrize("level", BOTS)

# The shop is as good at either end of the row, and the tavern completes a set in city 2.
TABLE = placing(["SSS/HOH/PDP", "HH", "EMB/HOH/POP"], ["S D", "O F", "H H"], step=4)
LEFT_END, RIGHT_END = Place("S", 0, -1, 0), Place("S", 0, 3, 0)


def answer(level, state, bots=(0, 2), seed=0):
    return BOTS[level](situation(RULES, state, 0, frozenset(bots)), Random(seed))


def ghost(move):
    return Suggest(0, move.tile, move.city, move.x, move.y)


def test_it_shows_a_person_what_it_has_in_mind(level):
    assert answer(level, TABLE) in (ghost(LEFT_END), ghost(RIGHT_END))


def test_it_then_waits_and_places_in_neither_city(level):
    assert answer(level, play(TABLE, (0, ghost(RIGHT_END)))) is None


def test_it_shows_a_new_intention_when_the_first_has_lapsed(level):
    # Between two people: one builds on the spot it wanted, while the other still thinks.
    state = play(TABLE, (0, ghost(RIGHT_END)), (1, Place("O", 0, 3, 0)))
    again = answer(level, state, bots=[0])
    assert (type(again), again.city) == (Suggest, 2)
    assert answer(level, play(state, (0, again)), bots=[0]) is None


@pytest.mark.parametrize("intention", [LEFT_END, RIGHT_END])
def test_it_does_as_it_said_once_the_person_has_placed(level, intention):
    state = play(TABLE, (0, ghost(intention)), (1, Place("O", 0, 1, 3)))
    assert {answer(level, state, seed=seed) for seed in range(5)} == {intention}


def test_it_keeps_waiting_while_the_person_builds_in_their_other_city(level):
    state = play(TABLE, (0, ghost(RIGHT_END)), (1, Place("F", 1, 0, 1)))
    assert answer(level, state) is None


def test_it_never_waits_for_a_bot(level):
    assert isinstance(answer(level, TABLE, bots=[0, 1, 2]), Place)


def test_it_never_waits_for_a_person_who_is_no_partner(level):
    state = placing(["S", "S", "S", "S"], ["S P", "O F", "H H", "H H"])
    assert isinstance(answer(level, state, bots=[0, 1, 3]), Place)


def test_it_never_waits_for_an_opponent_at_two_seats(level):
    assert isinstance(answer(level, placing(["S"] * 4, ["S P", "O F"]), bots=[0]), Place)


@pytest.mark.parametrize(("advice", "own"), [(LEFT_END, RIGHT_END), (RIGHT_END, LEFT_END)])
def test_it_takes_good_advice_at_once(level, advice, own):
    assert answer(level, play(TABLE, (0, ghost(own)), (1, ghost(advice)))) == advice


def test_it_does_not_take_bad_advice(level):
    wasted = Place("D", 0, 0, 3)
    state = play(TABLE, (0, ghost(RIGHT_END)), (1, ghost(wasted)))
    assert answer(level, state) is None
    assert answer(level, play(state, (1, Place("O", 0, 1, 3)))) == RIGHT_END


def test_it_gives_up_a_point_to_please_its_partner(level):
    state = placing(["DSS", "HH", "PP"], ["O O", "H H", "H H"], step=2)
    away_from_the_tavern = Place("O", 0, 2, 1)
    assert answer(level, play(state, (1, ghost(away_from_the_tavern)))) == away_from_the_tavern
