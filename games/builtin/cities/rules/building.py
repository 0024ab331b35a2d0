"""Placing what was taken, and taking that back."""

from msgspec.structs import replace

from games.builtin.cities.rules import placing
from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import turned
from games.builtin.cities.rules.ending import close_turn
from games.builtin.cities.rules.moves import Discard, End, Lay, Place, Step
from games.builtin.cities.rules.spaces import at, cells
from games.builtin.cities.rules.state import State, Work
from games.sdk import IllegalMove, put, without


def placements(city: City, work: Work) -> list[Lay] | list[Place]:
    if work.row == "tiles":
        spots = placing.tile_spots(city.tiled) if work.held else ()
        return [Lay(x, y, rotation) for x, y in spots for rotation in range(4)]
    return [
        Place(item, x, y)
        for item in dict.fromkeys(work.held)
        for x, y in cells(placing.room_for(city, item))
    ]


def moves(city: City, work: Work) -> list[Step | End]:
    first: list[Step | End] = [*placements(city, work)] or [End()]
    discardable = () if work.row == "tiles" else dict.fromkeys(work.held)
    return first + [Discard(item) for item in discardable]


def built(city: City, held: tuple[str, ...], move: Lay | Place) -> City:
    """The city after a placement that is known to be legal."""
    if isinstance(move, Lay):
        return placing.with_tile(city, turned(held[0], move.rotation), move.x, move.y)
    return placing.with_item(city, move.item, at(move.x, move.y))


def step(state: State, seat: int, work: Work, move: Step) -> State:
    city = state.seats[seat].city
    if isinstance(move, Lay):
        if work.row != "tiles" or not work.held:
            raise IllegalMove("no_tile_in_hand")
        placing.require_tile_spot(city, move.x, move.y)
    elif work.row == "tiles" and work.held:
        raise IllegalMove("must_lay_tile")
    elif move.item not in work.held:
        raise IllegalMove("not_in_hand", item=move.item)
    elif isinstance(move, Place):
        placing.require_room(city, move.item, at(move.x, move.y))
    if not isinstance(move, Discard):
        city = built(city, work.held, move)
    held = () if isinstance(move, Lay) else without(work.held, move.item)
    return _with(state, seat, city, replace(work, held=held, steps=(*work.steps, move)))


def undo(state: State, seat: int, work: Work) -> State:
    """Begins again from just after the slot was taken, since that may have shown something."""
    if not work.steps:
        raise IllegalMove("nothing_to_undo")
    items = state.markets[state.round][work.row][work.slot]
    state = _with(state, seat, work.before, replace(work, held=items, steps=()))
    for kept in work.steps[:-1]:
        assert state.work
        state = step(state, seat, state.work, kept)
    return state


def end(state: State, seat: int, work: Work) -> State:
    if placements(state.seats[seat].city, work):
        raise IllegalMove("must_lay_tile" if work.row == "tiles" else "still_to_place")
    return close_turn(state, seat, work)


def _with(state: State, seat: int, city: City, work: Work) -> State:
    seats = put(state.seats, seat, replace(state.seats[seat], city=city))
    return replace(state, seats=seats, work=work)
