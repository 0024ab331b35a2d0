"""Dealing, picking in secret, and passing hands on."""

from collections import Counter
from itertools import combinations

from msgspec.structs import replace

from games.builtin.two_cities.rules.moves import Pick
from games.builtin.two_cities.rules.ring import city_count, steps
from games.builtin.two_cities.rules.state import Leftover, Seat, State
from games.builtin.two_cities.rules.tiles import DUPLEXES, SINGLES
from games.sdk import IllegalMove, put, shuffled, without


def start(seed: bytes, seats: int) -> State:
    return _deal(
        State(
            singles=shuffled(seed, "singles", SINGLES),
            duplexes=shuffled(seed, "duplexes", DUPLEXES),
            seats=(Seat(),) * seats,
            cities=((),) * city_count(seats),
        )
    )


def picks(state: State, seat: int) -> list[Pick]:
    own = state.seats[seat]
    if state.revealed or own.picked:
        return []
    return [Pick(pair) for pair in sorted(set(combinations(own.hand, 2)))]


def pick(state: State, seat: int, move: Pick) -> State:
    own = state.seats[seat]
    if state.revealed:
        raise IllegalMove("not_picking")
    if own.picked:
        raise IllegalMove("already_picked")
    for tile, wanted in Counter(move.tiles).items():
        if own.hand.count(tile) < wanted:
            raise IllegalMove("only_one" if tile in own.hand else "not_in_hand", tile=tile)
    own = replace(own, hand=without(own.hand, *move.tiles), picked=move.tiles)
    seats = put(state.seats, seat, own)
    return replace(state, seats=seats, revealed=all(each.picked for each in seats))


def next_turn(state: State) -> State:
    count = len(state.seats)
    way = steps(count)[state.step].passes

    def after(seat: int, own: Seat) -> Seat:
        leftover = Leftover(state.step, own.hand, (seat + way) % count if way else None)
        received = state.seats[(seat - way) % count].hand if way else ()
        return Seat(hand=received, leftovers=(*own.leftovers, leftover))

    seats = tuple(after(seat, own) for seat, own in enumerate(state.seats))
    state = replace(state, seats=seats, step=state.step + 1, revealed=False, suggestions=())
    return state if way or state.over else _deal(state)


def _deal(state: State) -> State:
    """Each seat in order takes a whole hand from the top of the stack."""
    step = steps(len(state.seats))[state.step]
    name = "duplexes" if step.round == 2 else "singles"
    stack = getattr(state, name)
    seats = tuple(
        replace(own, hand=tuple(sorted(stack[seat * step.hand : (seat + 1) * step.hand])))
        for seat, own in enumerate(state.seats)
    )
    return replace(state, seats=seats, **{name: stack[len(seats) * step.hand :]})
