"""Version 1 of the rules, as the protocol asks for them."""

from collections.abc import Sequence

from games.builtin.two_cities.rules import building, draft
from games.builtin.two_cities.rules.city import grid_of
from games.builtin.two_cities.rules.moves import Move, Pick, Place, Suggest, Withdraw
from games.builtin.two_cities.rules.outcomes import Breakdown, outcomes, seat_scores
from games.builtin.two_cities.rules.state import State
from games.builtin.two_cities.rules.view import View, open_view, view
from games.sdk import IllegalMove, NoOptions, Outcome, Rules


class TwoCities(Rules[State, Move, View, NoOptions]):
    state_type = State
    move_type = Move
    view_type = View
    breakdown_type = Breakdown
    options_type = NoOptions

    def start(self, seed: bytes, seats: int, options: NoOptions) -> State:
        return draft.start(seed, seats)

    def awaiting(self, state: State) -> tuple[int, ...]:
        if state.over:
            return ()
        # Before the reveal a seat is awaited until it holds a pick, and after it while it does.
        return tuple(n for n, seat in enumerate(state.seats) if bool(seat.picked) == state.revealed)

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        return building.placements(state, seat) if state.revealed else draft.picks(state, seat)

    def optional(self, state: State, seat: int) -> Sequence[Move]:
        return building.suggestions(state, seat)

    def apply(self, state: State, seat: int, move: Move) -> State:
        if state.over:
            raise IllegalMove("match_over")
        match move:
            case Pick():
                return draft.pick(state, seat, move)
            case Place():
                state = building.place(state, seat, move)
                return state if self.awaiting(state) else draft.next_turn(state)
            case Suggest():
                return building.suggest(state, seat, move)
            case Withdraw():
                return building.withdraw(state, seat, move)

    def ends_turn(self, state: State, seat: int, move: Move) -> bool:
        return isinstance(move, Pick) or len(state.seats[seat].picked) == 1

    def view(self, state: State, seat: int | None) -> View:
        return view(state, seat)

    def open_view(self, state: State) -> View:
        return open_view(state)

    def scores(self, state: State) -> tuple[int, ...]:
        return seat_scores([grid_of(city) for city in state.cities], len(state.seats))

    def result(self, state: State) -> tuple[Outcome, ...]:
        return outcomes([grid_of(city) for city in state.cities], len(state.seats))
