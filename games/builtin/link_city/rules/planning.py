"""The deputy's cones, and the mayor's secret plan."""

from itertools import permutations

from msgspec.structs import replace

from games.builtin.link_city.rules.city import beside, obstacle, side_spots
from games.builtin.link_city.rules.moves import CONES, Cone, Flip, Lift, Plan
from games.builtin.link_city.rules.state import Guess, State
from games.sdk import IllegalMove, put


def cones(state: State) -> list[Cone]:
    name = CONES[state.cones.index(None)]
    return [Cone(name, *spot) for spot in side_spots(state.city) if spot not in state.cones]


def put_cone(state: State, move: Cone) -> State:
    number, spot = state.cones.index(None), (move.x, move.y)
    if move.cone != CONES[number]:
        raise IllegalMove("wrong_cone", cone=CONES[number])
    if reason := obstacle(state.city, spot):
        raise IllegalMove(reason)
    if spot in state.cones:
        raise IllegalMove("cone_there")
    if not beside(state.city, spot):
        raise IllegalMove("needs_a_side")
    placed = put(state.cones, number, spot)
    return replace(state, cones=placed, phase="cones" if None in placed else "plan")


def lifts(state: State) -> list[Lift]:
    return [Lift(name) for name, spot in zip(CONES, state.cones, strict=False) if spot]


def lift(state: State, move: Lift) -> State:
    if move not in lifts(state):
        raise IllegalMove("cone_not_placed")
    return replace(state, cones=put(state.cones, CONES.index(move.cone), None))


def flips(state: State) -> list[Flip]:
    return [Flip(state.round, name) for name in state.locations]


def flip(state: State, move: Flip) -> State:
    if move.location not in state.locations:
        raise IllegalMove("no_such_location", location=move.location)
    drawn = state.draws[state.round - 1]
    drawn = tuple((back, face) if face == move.location else (face, back) for face, back in drawn)
    return replace(state, draws=put(state.draws, state.round - 1, drawn))


def pairings(state: State) -> list[tuple[str, ...]]:
    return list(permutations(state.locations))


def require_pairing(state: State, pairing: tuple[str, ...]) -> None:
    if tuple(sorted(pairing)) != state.locations:
        raise IllegalMove("bad_pairing", locations=", ".join(state.locations))


def plan(state: State, move: Plan) -> State:
    require_pairing(state, move.pairing)
    blank = Guess((None,) * len(state.cones))
    guesses = tuple(Guess() if n == state.mayor else blank for n in range(len(state.guesses)))
    return replace(state, plan=move.pairing, guesses=guesses, phase="guess")
