from collections import Counter
from random import Random

import pytest

from games.bots.protocol import situation
from games.builtin.two_cities.bots import imagine
from games.builtin.two_cities.rules.tiles import DUPLEXES, SINGLES
from games.testing.playouts import Table, playout
from tests.games.builtin.two_cities.rules.positions import RULES, play_until, start


def guess(state, seat, seed=0):
    return imagine(situation(RULES, state, seat, frozenset()), Random(seed))


def every_tile(state):
    placed = [piece.tile for city in state.cities for piece in city]
    held = [tile for seat in state.seats for tile in seat.hand + seat.picked]
    discards = [left.tiles for seat in state.seats for left in seat.leftovers if left.to is None]
    return Counter([*state.singles, *state.duplexes, *placed, *held, *sum(discards, ())])


@pytest.mark.parametrize("seats", [2, 3, 5, 7])
def test_an_imagined_state_looks_like_the_real_one_and_holds_the_whole_box(seats):
    for state in playout(Table("two-cities", 1, seats)).sample(40)[:-1]:
        for seat in {0, seats - 1}:
            imagined = guess(state, seat)
            assert RULES.view(imagined, seat) == RULES.view(state, seat)
            assert RULES.awaiting(imagined) == RULES.awaiting(state)
            assert every_tile(imagined) == Counter(SINGLES + DUPLEXES)


@pytest.mark.parametrize(
    ("step", "known"), [(0, {0}), (1, {0, 1}), (2, {0, 1, 2}), (3, {0}), (6, {0, 4, 3})]
)
def test_it_knows_what_is_left_of_the_hands_that_it_passed_on_and_no_others(step, known):
    state = play_until(start(5), step)
    guesses = [guess(state, 0, seed) for seed in range(8)]
    right = {n for n in range(5) if all(g.seats[n].hand == state.seats[n].hand for g in guesses)}
    assert right == known


def test_an_imagined_match_can_be_played_to_its_end():
    assert play_until(guess(play_until(start(7), 2), 3), 7).over
