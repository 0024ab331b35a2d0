"""The end of a turn: rings, and after the last turn of a round, the star."""

from msgspec.structs import replace

from games.builtin.cities.rules.moves import Discard, Lay, Place
from games.builtin.cities.rules.objectives import BOARDS, ring_values
from games.builtin.cities.rules.placing import footprint
from games.builtin.cities.rules.spaces import cells
from games.builtin.cities.rules.state import State, Turn, Work
from games.sdk import Cell


def ring_on_offer(state: State, seat: int, objective: int) -> int:
    """What this seat would earn by meeting that objective now."""
    holders = state.rings[objective]
    vacant = ring_values(len(state.seats))[len(holders) :]
    return vacant[0] if vacant and seat not in holders else 0


def touched(work: Work) -> tuple[Cell, ...]:
    """The spaces that a turn has changed."""
    laid = [c for s in work.steps if isinstance(s, Lay) for c in cells(footprint(s.x, s.y))]
    return (*laid, *((s.x, s.y) for s in work.steps if isinstance(s, Place)))


def discards(work: Work) -> tuple[str, ...]:
    return tuple(step.item for step in work.steps if isinstance(step, Discard))


def close_turn(state: State, seat: int, work: Work) -> State:
    city = state.seats[seat].city
    reached = tuple(
        number
        for number, objective in enumerate(BOARDS[state.board])
        if ring_on_offer(state, seat, number) and objective.measure(city).count >= objective.need
    )
    rings = tuple((*on, seat) if n in reached else on for n, on in enumerate(state.rings))
    turn = Turn(seat, work.row, work.slot, touched(work), discards(work) + work.held, reached)
    state = replace(state, rings=rings, turns=(*state.turns, turn), work=None)
    if state.this_round:
        return state
    # The star lies on the rightmost slot, so one rule serves whether or not it was taken.
    pieces = [turn for turn in state.turns[-state.round_length :] if turn.row == "pieces"]
    return replace(state, star=max(pieces, key=lambda turn: turn.slot).seat)
