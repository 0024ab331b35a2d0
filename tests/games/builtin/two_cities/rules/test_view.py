from random import Random

import pytest

from games.builtin.two_cities.rules.moves import Place
from games.builtin.two_cities.rules.view import Preview
from games.testing.playouts import Table, playout
from tests.games.builtin.two_cities.rules.positions import RULES, placing, play_until, start
from tests.games.builtin.two_cities.test_suites import scramble


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_a_preview_is_the_change_that_follows(seats):
    steps = playout(Table("two-cities", 1, seats)).steps()
    placements = [step for step in steps if isinstance(step[2], Place)]
    assert placements
    for before, seat, move, after in placements:
        old, new = (RULES.view(s, seat).cities[move.city].score.total for s in (before, after))
        preview = Preview(move.city, move.tile, move.x, move.y, new - old)
        assert preview in RULES.view(before, seat).previews


def test_a_preview_counts_a_rise_in_factory_rank():
    state = placing(["F", "FF", "FFF"], ["F F", "S S", "S S"])
    assert Preview(0, "F", 1, 0, 2 * 3 - 2) in RULES.view(state, 0).previews


def test_previews_cover_the_partners_tiles_too():
    state = placing(["S", "H", "P"], ["S S", "O O", "D D"])
    shown = {(preview.city, preview.tile) for preview in RULES.view(state, 0).previews}
    assert shown == {(0, "S"), (0, "O"), (2, "S"), (2, "D")}


@pytest.mark.parametrize("seats", [2, 4])
def test_the_running_score_ends_as_the_result(seats):
    end = playout(Table("two-cities", 1, seats)).states[-1]
    running = [seat.score for seat in RULES.view(end, None).seats]
    assert running == [outcome.score for outcome in RULES.result(end)]


def test_the_kit_redraws_each_secret_of_another_seat():
    state = play_until(start(3), 1)
    state = RULES.apply(state, 1, RULES.legal(state, 1)[0])
    real, redrawn = RULES.view(state, 1), RULES.view(scramble(state, 0, Random(0)), 1)
    assert redrawn.hand != real.hand
    assert redrawn.picked != real.picked
    assert redrawn.seats[1].leftovers != real.seats[1].leftovers
