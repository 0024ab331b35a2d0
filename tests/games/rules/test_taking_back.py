"""A move that showed something hidden can never be taken back."""

from importlib import import_module
from random import Random

import pytest

from games import plugins
from games.rules.protocol import IllegalMove
from games.rules.registry import GAMES
from tests.games.rules.playouts import Table, as_json, playout


def reveals(table, state, seat, move):
    """Whether what the mover then sees depends on anything that was hidden from them."""
    kit, rules = (
        import_module(f"tests.{plugins.packages()[table.game]}.rules.kit"),
        table.rules,
    )
    worlds = [state, *(kit.scramble(state, seat, Random(n)) for n in range(3))]
    try:
        return len({as_json(rules.view(rules.apply(w, seat, move), seat)) for w in worlds}) > 1
    except IllegalMove:
        return True


@pytest.mark.parametrize("game", GAMES)
def test_no_seat_gets_back_to_before_a_reveal(game):
    table, checked = Table(game, GAMES[game].version, 3), 0
    rules, played = table.rules, playout(table)
    shut = set()
    for number, (before, seat, move, after) in enumerate(played.steps()):
        if reveals(table, before, seat, move):
            shut |= {as_json(rules.view(state, None)) for state in played.states[: number + 1]}
            checked += 1
        for mover in range(table.seats):
            for back in _one_of_each_kind(table.listed(after, mover)):
                assert as_json(rules.view(rules.apply(after, mover, back), None)) not in shut, back
    assert checked


def _one_of_each_kind(moves):
    return {type(move): move for move in moves}.values()
