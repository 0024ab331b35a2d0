"""Everything about a match in progress, secrets included."""

from msgspec import Struct

from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import Tile
from games.builtin.cities.rules.market import LAYOUT, Market, Row, takes_a_row
from games.builtin.cities.rules.moves import Step
from games.builtin.cities.rules.objectives import ring_values
from games.sdk import Cell


class Seat(Struct, frozen=True):
    city: City = City()
    cards: tuple[str, ...] = ()


class Turn(Struct, frozen=True, array_like=True):
    """A turn that has ended."""

    seat: int
    row: Row
    slot: int
    cells: tuple[Cell, ...]
    discarded: tuple[str, ...]
    reached: tuple[int, ...]
    """The objectives on which it put a ring."""


class Work(Struct, frozen=True):
    """A turn between taking a slot and its end."""

    row: Row
    slot: int
    before: City
    held: tuple[str, ...]
    steps: tuple[Step, ...] = ()


class State(Struct, frozen=True):
    board: str
    markets: tuple[Market, ...]
    seats: tuple[Seat, ...]
    starting_tiles: tuple[Tile, ...]
    """Those left to choose from. Empty once everyone has chosen."""
    rings: tuple[tuple[int, ...], ...] = ((), (), ())
    """For each objective, the seats that have a ring on it, in order."""
    star: int = 0
    turns: tuple[Turn, ...] = ()
    work: Work | None = None

    @property
    def round_length(self) -> int:
        return len(LAYOUT) * len(self.seats) * takes_a_row(len(self.seats))

    @property
    def round(self) -> int:
        """From 0."""
        return len(self.turns) // self.round_length

    @property
    def this_round(self) -> tuple[Turn, ...]:
        return self.turns[self.round * self.round_length :]

    @property
    def over(self) -> bool:
        return self.round == len(self.markets)

    @property
    def active(self) -> int | None:
        if self.over:
            return None
        if self.starting_tiles:
            return max(n for n, seat in enumerate(self.seats) if not seat.city.tiled)
        return (self.star + len(self.turns)) % len(self.seats)

    def ring_points(self, seat: int) -> tuple[int, ...]:
        """What each objective has paid this seat."""
        values = ring_values(len(self.seats))
        return tuple(values[on.index(seat)] if seat in on else 0 for on in self.rings)
