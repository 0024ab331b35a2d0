"""The shipped networks fit the counts that they are given."""

import subprocess
import sys

import pytest

from games.builtin.cities.bots.strong.network import to_come
from games.builtin.cities.bots.strong.parts import RACES, describe, settled
from games.builtin.cities.bots.strong.prospects import Prospect
from games.builtin.cities.bots.strong.taste import packed
from games.builtin.cities.rules.moves import Take
from games.builtin.cities.rules.objectives import BOARDS
from games.testing.playouts import Table, playout
from tests.games.builtin.cities.rules.positions import RULES, begun, play, with_city


def prospect(state, seat=0):
    return Prospect.of(RULES.view(state, seat), seat)


@pytest.mark.parametrize("board", BOARDS)
def test_a_new_city_is_expected_to_score_about_what_good_ones_do(board):
    assert 70 < prospect(begun(4, board)).worth < 105


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_no_network_prizes_the_chance_of_a_ring_far_above_the_ring(seats):
    for board in BOARDS:
        own = prospect(begun(seats, board))
        _, parts = describe(packed(own.city), own.outlook)
        assert max(to_come(part) - to_come(settled(part)) for part in parts[-RACES:]) < 8


@pytest.mark.parametrize(("card", "better"), [("red-towers", 0), ("blue-towers", 1)])
def test_empty_lots_are_worth_more_in_the_colour_of_a_card(card, better):
    cities = [with_city(begun(4), 0, city) for city in ("R0 R0 / w p", "B0 B0 / w p")]
    worths = [prospect(state).taking("cards", [card]).worth for state in cities]
    assert worths[better] > worths[1 - better] + 0.5


def test_with_no_take_left_it_counts_the_score():
    end = playout(Table("cities", 1, 3)).states[-1]
    for seat, shown in enumerate(RULES.view(end, 0).seats):
        assert prospect(end, seat).worth + shown.score.rings == shown.score.total


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("row", ["tiles", "features", "pieces"])
def test_it_places_with_the_outlook_that_it_took_with(seats, row):
    state = begun(seats)
    held = play(state, Take(row, 0))
    assert prospect(state).taking(row, held.work.held).outlook == prospect(held).outlook


def test_listing_the_bots_does_not_load_the_networks():
    probe = "import sys, games.builtin.cities.bots; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
