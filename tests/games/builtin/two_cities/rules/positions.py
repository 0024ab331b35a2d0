"""Positions drawn as text. Seat `i` has city `i` on its left and city `i-1` on its right."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from games.builtin.two_cities.rules import GAME, notation
from games.builtin.two_cities.rules.city import Piece, grid_of
from games.builtin.two_cities.rules.state import Seat
from games.rules.protocol import IllegalMove, NoOptions

RULES = GAME.versions[1]
CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
EARLIER = -1


def start(seats):
    return RULES.start(bytes(32), seats, NoOptions())


def picking(cities, hands, step=0):
    """`picking(["SS", ".", "H/P"], ["S F P", ...])`: cities, and each seat's hand."""
    seats = tuple(Seat(hand=tuple(sorted(hand.split()))) for hand in hands)
    return replace(start(len(seats)), cities=tuple(map(_city, cities)), seats=seats, step=step)


def placing(cities, picks, step=0):
    """Likewise just after the reveal, with each seat's two tiles."""
    state = picking(cities, picks, step)
    return replace(state, seats=tuple(Seat(picked=s.hand) for s in state.seats), revealed=True)


def play(state, *moves):
    for seat, move in moves:
        state = RULES.apply(state, seat, move)
    return state


def play_until(state, step):
    while state.step < step:
        seat = RULES.awaiting(state)[0]
        state = RULES.apply(state, seat, RULES.legal(state, seat)[0])
    return state


def refused(state, seat, move):
    with pytest.raises(IllegalMove) as refusal:
        RULES.apply(state, seat, move)
    return refusal.value.code


def drawn(state, city):
    return notation.write(grid_of(state.cities[city]))


def _city(text):
    return tuple(Piece(tile, x, y, 0, EARLIER) for (x, y), tile in notation.read(text).items())
