from collections import Counter
from random import Random

import pytest

from games.bots.protocol import situation
from games.builtin.cities.bots import imagine
from games.builtin.cities.rules.market import STACKS
from games.testing.playouts import Table, playout
from tests.games.builtin.cities.rules.positions import RULES, begun, turn


def guess(state, seed=0):
    return imagine(situation(RULES, state, state.active, frozenset()), Random(seed))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_an_imagined_state_looks_like_the_real_one(seats):
    for state in playout(Table("cities", 1, seats)).sample(30)[:-1]:
        imagined = guess(state)
        real, seen = (RULES.view(each, state.active) for each in (state, imagined))
        assert (seen.market, seen.seats, seen.held) == (real.market, real.seats, real.held)
        assert (seen.round, seen.star, seen.objectives) == (real.round, real.star, real.objectives)
        assert RULES.legal(imagined, state.active) == RULES.legal(state, state.active)


def test_nothing_that_was_seen_is_dealt_again_even_if_nobody_took_it():
    state = begun(3)
    while state.round < 3:
        state = turn(state, slot=max(m.slot for m in RULES.legal(state, state.active)))
    for row, box in STACKS.items():
        markets = state.markets[:3] + guess(state).markets[3:]
        assert Counter(item for m in markets for slot in m[row] for item in slot) <= Counter(box)


def test_guesses_differ_and_can_be_played_to_the_end():
    state = guess(turn(begun(2)))
    assert state.markets != guess(turn(begun(2)), seed=1).markets
    while not state.over:
        state = turn(state)
    assert [len(seat.cards) for seat in state.seats] == [8, 8]
