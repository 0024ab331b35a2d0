"""What a replay takes for granted about any game."""

from importlib import import_module
from random import Random

import pytest

from tests.games.rules.playouts import TABLES, as_plain, playout

pytestmark = pytest.mark.parametrize("table", TABLES, ids=str)


def with_other_secrets(table):
    """Pairs of states that a spectator cannot tell apart."""
    kit = import_module(f"tests.games.builtin.{table.game.replace('-', '_')}.rules.kit")
    rng = Random(0)
    return [(state, kit.scramble(state, None, rng)) for state in playout(table).sample()]


def test_live_scores_end_as_the_result(table):
    states = playout(table).states
    assert {len(table.rules.scores(state)) for state in states} == {table.seats}
    assert table.rules.scores(states[-1]) == tuple(o.score for o in table.rules.result(states[-1]))
    assert table.rules.scores(states[0]) != table.rules.scores(states[-1])


def test_live_scores_tell_no_secret(table):
    for state, other in with_other_secrets(table):
        assert table.rules.scores(state) == table.rules.scores(other)


def test_the_open_view_shows_whatever_any_seat_can_see(table):
    rules, told_apart = table.rules, 0
    for state, other in with_other_secrets(table):
        differs = rules.open_view(state) != rules.open_view(other)
        seats = range(table.seats)
        assert differs or all(rules.view(state, n) == rules.view(other, n) for n in seats)
        told_apart += differs
    assert told_apart


def test_a_board_can_draw_the_open_view_as_it_does_any_other(table):
    for state in playout(table).sample():
        shown = table.rules.open_view(state)
        assert isinstance(shown, table.rules.view_type)
        assert as_plain(shown).keys() >= as_plain(table.rules.view(state, None)).keys()
