"""Maps drawn as text, and matches that stand at a chosen moment."""

import pytest

from games.builtin.link_city.rules import GAME
from games.builtin.link_city.rules.city import Place
from games.builtin.link_city.rules.moves import Plan, Vote
from games.builtin.link_city.rules.setup import Options
from games.rules.protocol import IllegalMove

RULES = GAME.versions[1]
_FACING = {"^": "north", ">": "east", "v": "south", "<": "west"}


def marked(text, marks):
    """The cells of a drawing that hold one of the marks. Rows are split by spaces."""
    return sorted(
        (x, y) for y, row in enumerate(text.split()) for x, c in enumerate(row) if c in marks
    )


def drawn(text):
    """`#` is a tile, and an arrow a Bonus tile."""
    return tuple(
        Place(f"{x} {y}", x, y, "start", facing=_FACING.get(text.split()[y][x]))
        for x, y in marked(text, "#^>v<")
    )


def begun(seats=3, seed=bytes(32)):
    return RULES.start(seed, seats, Options())


def until(state, phase, rng=None):
    """Plays the first legal move, or with `rng` any, until that phase."""
    while state.phase not in (phase, "over"):
        seat = RULES.awaiting(state)[0]
        moves = RULES.legal(state, seat)
        state = RULES.apply(state, seat, rng.choice(moves) if rng else moves[0])
    return state


def guessing(state=None, rng=None):
    """The plan is the locations in their sorted order."""
    state = until(state or begun(), "plan", rng)
    return RULES.apply(state, state.mayor, Plan(state.locations))


def vote(state, seat, order):
    """`order` such as "021" swaps the second and third locations of the plan."""
    return RULES.apply(state, seat, Vote(state.round, tuple(state.plan[int(n)] for n in order)))


def guessed(state, order):
    for seat in state.guessers:
        state = vote(state, seat, order)
    return state


def refused(state, seat, move):
    with pytest.raises(IllegalMove) as caught:
        RULES.apply(state, seat, move)
    return caught.value.code
