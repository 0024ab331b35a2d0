"""Setting up, choosing starting tiles, and taking from the rows."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from games.builtin.cities.rules import market
from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import Tile
from games.builtin.cities.rules.ending import close_turn
from games.builtin.cities.rules.market import LAYOUT, SLOTS, Row, takes_a_row
from games.builtin.cities.rules.moves import Choose, Take
from games.builtin.cities.rules.objectives import BOARDS
from games.builtin.cities.rules.placing import with_tile
from games.builtin.cities.rules.state import Seat, State, Work
from games.sdk import IllegalMove, put, shuffled, without

if TYPE_CHECKING:
    BoardName = str
else:
    BoardName = Literal[tuple(BOARDS)]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    board: BoardName | None = None
    """Drawn at random unless it is named."""


def start(seed: bytes, seats: int, options: Options, starting_tiles: tuple[Tile, ...]) -> State:
    board = options.board or shuffled(seed, "boards", BOARDS)[0]
    return State(board, market.deal(seed, seats), (Seat(),) * seats, starting_tiles)


def choose(state: State, seat: int, move: Choose) -> State:
    if not state.starting_tiles:
        raise IllegalMove("already_begun")
    if move.tile not in state.starting_tiles:
        raise IllegalMove("no_starting_tile", tile=move.tile)
    seats = put(state.seats, seat, Seat(with_tile(City(), move.tile, 0, 0)))
    left = without(state.starting_tiles, move.tile) if seat else ()
    return replace(state, seats=seats, starting_tiles=left)


def takers(state: State) -> dict[tuple[Row, int], int]:
    """Who took each slot that is gone this round."""
    taken = {(turn.row, turn.slot): turn.seat for turn in state.this_round}
    if state.work and state.active is not None:
        taken[state.work.row, state.work.slot] = state.active
    return taken


def takes_left(state: State, seat: int) -> dict[Row, int]:
    left = dict.fromkeys(LAYOUT, 0 if state.over else takes_a_row(len(state.seats)))
    for (row, _), taker in takers(state).items():
        left[row] -= taker == seat
    return left


def takes(state: State, seat: int) -> list[Take]:
    gone = takers(state)
    rows = [row for row, left in takes_left(state, seat).items() if left]
    return [Take(row, slot) for row in rows for slot in range(SLOTS) if (row, slot) not in gone]


def take(state: State, seat: int, move: Take) -> State:
    if state.work:
        raise IllegalMove("already_took")
    if move.slot not in range(SLOTS):
        raise IllegalMove("no_such_slot")
    if (move.row, move.slot) in takers(state):
        raise IllegalMove("slot_taken")
    if not takes_left(state, seat)[move.row]:
        raise IllegalMove("row_used")
    own, items = state.seats[seat], state.markets[state.round][move.row][move.slot]
    if move.row != "cards":
        return replace(state, work=Work(move.row, move.slot, own.city, items))
    seats = put(state.seats, seat, replace(own, cards=own.cards + items))
    return close_turn(replace(state, seats=seats), seat, Work(move.row, move.slot, own.city, ()))
