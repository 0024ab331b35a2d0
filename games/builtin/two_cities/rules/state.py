"""Everything about a match in progress, secrets included."""

from msgspec import Struct

from games.builtin.two_cities.rules.city import City
from games.builtin.two_cities.rules.ring import steps
from games.builtin.two_cities.rules.tiles import Tile


class Suggestion(Struct, frozen=True):
    by: int
    owner: int
    tile: Tile
    city: int
    x: int
    y: int


class Leftover(Struct, frozen=True):
    """What a seat left of its hand on one turn: passed to seat `to`, or discarded."""

    step: int
    tiles: tuple[Tile, ...]
    to: int | None


class Seat(Struct, frozen=True):
    hand: tuple[Tile, ...] = ()
    picked: tuple[Tile, ...] = ()
    """Picked and not yet placed. Secret until every seat has picked."""
    leftovers: tuple[Leftover, ...] = ()


class State(Struct, frozen=True):
    singles: tuple[Tile, ...]
    duplexes: tuple[Tile, ...]
    seats: tuple[Seat, ...]
    cities: tuple[City, ...]
    step: int = 0
    revealed: bool = False
    suggestions: tuple[Suggestion, ...] = ()

    @property
    def over(self) -> bool:
        return self.step == len(steps(len(self.seats)))
