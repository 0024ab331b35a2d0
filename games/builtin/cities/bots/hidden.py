"""A whole match as it might be, from what one seat has seen."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from games.builtin.cities.rules.market import LAYOUT, STACKS, Market, Row, takes_a_row
from games.builtin.cities.rules.moves import Move
from games.builtin.cities.rules.state import Seat, State, Turn, Work
from games.builtin.cities.rules.view import View
from games.sdk import Situation


def unseen(view: View, row: Row) -> list[str]:
    return list(Counter(view.unseen[row]).elements())


def imagine(now: Situation[View, Move], rng: Random) -> State:
    """It plays on as the real one could. Of the past it has only what bears on the future, so
    earlier rounds are blank, and what has been placed this turn cannot be taken back."""
    view = now.view
    stacks = {row: _shuffled(view, row, rng) for row in LAYOUT}
    blank: Market = dict.fromkeys(LAYOUT, ((),) * 4)
    current = {
        row: tuple(tuple(item or next(stacks[row]) for item in slot.items) for slot in slots)
        for row, slots in view.market.items()
    }
    later = [
        {
            row: tuple(tuple(next(stacks[row]) for _ in range(up + down)) for up, down in slots)
            for row, slots in LAYOUT.items()
        }
        for _ in range(view.rounds - view.round)
    ]
    seats = tuple(Seat(s.city.read(), tuple(card.id for card in s.cards)) for s in view.seats)
    earlier = (view.round - 1) * len(LAYOUT) * len(seats) * takes_a_row(len(seats))
    turns = [Turn(0, "cards", 0, (), (), ())] * earlier + [
        Turn(turn.seat, turn.row, turn.slot, turn.cells, turn.discarded, turn.reached)
        for turn in view.log
        if turn.round == view.round
    ]
    taken = view.current
    return State(
        board=view.board,
        markets=(*[blank] * (view.round - 1), current, *later),
        seats=seats,
        starting_tiles=view.starting_tiles,
        rings=tuple(objective.rings for objective in view.objectives),
        star=view.star,
        turns=tuple(turns),
        work=Work(taken.row, taken.slot, seats[taken.seat].city, view.held) if taken else None,
    )


def _shuffled(view: View, row: Row, rng: Random) -> Iterator[str]:
    stack = unseen(view, row)
    rng.shuffle(stack)
    yield from stack
    # Only a position that was set up by hand can run out.
    while True:
        yield rng.choice(STACKS[row])
