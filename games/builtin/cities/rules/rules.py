"""The rules, as the protocol asks for them. Their versions differ only in the starting tiles."""

from collections.abc import Sequence

import msgspec

from games.builtin.cities.rules import building, draft, notation
from games.builtin.cities.rules.components import Tile
from games.builtin.cities.rules.moves import Choose, End, Move, Take, Undo
from games.builtin.cities.rules.scoring import Score, card_points, score
from games.builtin.cities.rules.state import State
from games.builtin.cities.rules.view import View, open_view, totals, view
from games.sdk import IllegalMove, Outcome, Rules


class Breakdown(Score, frozen=True):
    board: str
    city: list[str]
    """In the calculator's notation."""
    objectives: list[int]
    """The points that each has paid."""
    card_points: dict[str, int]


class Cities(Rules[State, Move, View, draft.Options]):
    state_type = State
    move_type = Move
    view_type = View
    breakdown_type = Breakdown
    options_type = draft.Options

    def __init__(self, starting_tiles: tuple[Tile, ...]) -> None:
        self.starting_tiles = starting_tiles

    def start(self, seed: bytes, seats: int, options: draft.Options) -> State:
        return draft.start(seed, seats, options, self.starting_tiles)

    def awaiting(self, state: State) -> tuple[int, ...]:
        return () if state.active is None else (state.active,)

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        if seat != state.active:
            return []
        if state.starting_tiles:
            return [Choose(tile) for tile in state.starting_tiles]
        if state.work is None:
            return draft.takes(state, seat)
        return building.moves(state.seats[seat].city, state.work)

    def optional(self, state: State, seat: int) -> Sequence[Move]:
        return [Undo()] if state.work and state.work.steps and seat == state.active else []

    def apply(self, state: State, seat: int, move: Move) -> State:
        if state.over:
            raise IllegalMove("match_over")
        if seat != state.active:
            raise IllegalMove("not_your_turn")
        if isinstance(move, Choose):
            return draft.choose(state, seat, move)
        if state.starting_tiles:
            raise IllegalMove("choose_first")
        if isinstance(move, Take):
            return draft.take(state, seat, move)
        if state.work is None:
            raise IllegalMove("take_first")
        if isinstance(move, Undo):
            return building.undo(state, seat, state.work)
        if isinstance(move, End):
            return building.end(state, seat, state.work)
        return building.step(state, seat, state.work, move)

    def ends_turn(self, state: State, seat: int, move: Move) -> bool:
        return isinstance(move, Choose | End) or (isinstance(move, Take) and move.row == "cards")

    def view(self, state: State, seat: int | None) -> View:
        return view(state, seat)

    def open_view(self, state: State) -> View:
        return open_view(state)

    def scores(self, state: State) -> tuple[int, ...]:
        return totals(state)

    def result(self, state: State) -> tuple[Outcome, ...]:
        return tuple(_outcome(state, seat) for seat in range(len(state.seats)))


def _outcome(state: State, seat: int) -> Outcome:
    own, rings = state.seats[seat], state.ring_points(seat)
    points = score(own.city, own.cards, sum(rings))
    breakdown = Breakdown(
        **msgspec.structs.asdict(points),
        board=state.board,
        city=list(notation.write(own.city)),
        objectives=list(rings),
        card_points={card: card_points(own.city, card) for card in own.cards},
    )
    return Outcome(points.total, (points.rings,), msgspec.to_builtins(breakdown))
