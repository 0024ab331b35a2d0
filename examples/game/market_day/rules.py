"""The rules of Market Day: pure functions over frozen state, with no Django."""

from typing import Literal, get_args

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from games.sdk import BaseMove, Game, IllegalMove, NoOptions, Outcome, Rules, put, shuffled

Square = Literal["harbour", "fountain", "orchard"]
SQUARES: tuple[Square, ...] = get_args(Square)
DAYS = 6
HOME_BONUS = 2

Crowds = dict[Square, int]


class Visit(BaseMove, frozen=True, tag="visit"):
    """Sets up today's stall in a square. Nobody else sees where until all have chosen."""

    square: Square


class Day(Struct, frozen=True):
    """A day that is over, by seat."""

    stalls: tuple[Square, ...]
    sales: tuple[int, ...]


class State(Struct, frozen=True):
    homes: tuple[Square, ...]
    stalls: tuple[Square | None, ...]
    crowds: Crowds
    arrivals: tuple[Crowds, ...]
    """The customers of the days to come."""
    days: tuple[Day, ...] = ()

    @property
    def over(self) -> bool:
        return len(self.days) == DAYS


class View(Struct, frozen=True):
    crowds: Crowds
    """The customers who wait in each square."""
    stalls: tuple[Square | None, ...]
    """Today's choices, by seat. Null if it is secret or not made."""
    homes: tuple[Square | None, ...]
    """By seat. Another seat's is null until the match is over."""
    days: tuple[Day, ...]
    days_left: int
    scores: tuple[int, ...]


class Breakdown(Struct, frozen=True):
    sales: int
    bonus: int


class MarketDay(Rules[State, Visit, View, NoOptions]):
    state_type = State
    move_type = Visit
    view_type = View
    breakdown_type = Breakdown

    def start(self, seed: bytes, seats: int, options: NoOptions) -> State:
        stacks = {square: shuffled(seed, square, range(1, DAYS + 1)) for square in SQUARES}
        first, *later = ({square: stacks[square][day] for square in SQUARES} for day in range(DAYS))
        # A stream for each seat, so that one's own home tells nothing of another's.
        homes = tuple(shuffled(seed, f"home-{seat}", SQUARES)[0] for seat in range(seats))
        return State(homes, (None,) * seats, first, tuple(later))

    def awaiting(self, state: State) -> tuple[int, ...]:
        return () if state.over else tuple(n for n, at in enumerate(state.stalls) if at is None)

    def legal(self, state: State, seat: int) -> list[Visit]:
        return [Visit(square) for square in SQUARES] if seat in self.awaiting(state) else []

    def apply(self, state: State, seat: int, move: Visit) -> State:
        if seat not in self.awaiting(state):
            raise IllegalMove("match_over" if state.over else "already_chosen")
        state = replace(state, stalls=put(state.stalls, seat, move.square))
        return state if None in state.stalls else _close_day(state)

    def view(self, state: State, seat: int | None) -> View:
        def own(secrets: tuple[Square | None, ...]) -> tuple[Square | None, ...]:
            return tuple(secret if n == seat else None for n, secret in enumerate(secrets))

        homes = state.homes if state.over else own(state.homes)
        return replace(self.open_view(state), stalls=own(state.stalls), homes=homes)

    def open_view(self, state: State) -> View:
        left = DAYS - len(state.days)
        return View(state.crowds, state.stalls, state.homes, state.days, left, self.scores(state))

    def scores(self, state: State) -> tuple[int, ...]:
        # A bonus would give its home away, so it counts only at the end.
        return tuple(own.sales + own.bonus * state.over for own in _breakdowns(state))

    def result(self, state: State) -> tuple[Outcome, ...]:
        return tuple(
            Outcome(own.sales + own.bonus, (), to_builtins(own)) for own in _breakdowns(state)
        )


def _close_day(state: State) -> State:
    stalls = tuple(square for square in state.stalls if square)
    sales = tuple(state.crowds[square] // stalls.count(square) for square in stalls)
    crowds = dict(state.crowds)
    for square, sold in zip(stalls, sales, strict=True):
        crowds[square] -= sold
    for arriving in state.arrivals[:1]:
        crowds = {square: crowds[square] + arriving[square] for square in SQUARES}
    days = (*state.days, Day(stalls, sales))
    return State(state.homes, (None,) * len(stalls), crowds, state.arrivals[1:], days)


def _breakdowns(state: State) -> list[Breakdown]:
    return [
        Breakdown(
            sales=sum(day.sales[seat] for day in state.days),
            bonus=HOME_BONUS * sum(day.stalls[seat] == home for day in state.days),
        )
        for seat, home in enumerate(state.homes)
    ]


GAME = Game(slug="market-day", seats=range(2, 5), versions={1: MarketDay()}, luck=8.9)
