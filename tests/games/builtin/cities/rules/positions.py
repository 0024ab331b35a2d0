"""Cities drawn as text, and matches that stand at a chosen moment."""

import pytest
from msgspec.structs import replace

from games.builtin.cities.rules import GAME, notation
from games.builtin.cities.rules.draft import Options
from games.builtin.cities.rules.moves import Discard
from games.builtin.cities.rules.state import Seat
from games.rules.protocol import IllegalMove
from games.rules.state import put

RULES = GAME.versions[1]


def drawn(text):
    """Rows are split by a slash, and the first space is 0, 0."""
    return notation.read(text.split("/"), 0, 0)


def begun(seats=3, board="mexico-city"):
    """Every seat has chosen its starting tile."""
    state = RULES.start(bytes(32), seats, Options(board))
    while state.starting_tiles:
        state = play(state, RULES.legal(state, state.active)[0])
    return state


def play(state, *moves):
    for move in moves:
        state = RULES.apply(state, state.active, move)
    return state


def with_city(state, seat, text):
    return replace(state, seats=put(state.seats, seat, Seat(drawn(text))))


def holding(city, row, *items, state=None):
    """The active seat has that city, and has just taken those items."""
    state = state or begun()
    market = state.markets[0] | {row: (items,) * 4}
    state = replace(with_city(state, state.active, city), markets=put(state.markets, 0, market))
    return play(state, next(m for m in RULES.legal(state, state.active) if m.row == row))


def turn(state, row=None, slot=None):
    """A whole turn that builds as little as it can."""
    fitting = (
        m
        for m in RULES.legal(state, state.active)
        if row in (None, m.row) and slot in (None, m.slot)
    )
    state = play(state, next(fitting))
    while state.work:
        moves = RULES.legal(state, state.active)
        state = play(state, next((m for m in moves if isinstance(m, Discard)), moves[0]))
    return state


def rows(state, seat=0):
    return "/".join(notation.write(state.seats[seat].city))


def refused(state, move, seat=None):
    with pytest.raises(IllegalMove) as caught:
        RULES.apply(state, state.active if seat is None else seat, move)
    return caught.value.code
