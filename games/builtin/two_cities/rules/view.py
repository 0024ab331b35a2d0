"""What one reader sees. It is built up from what they may know, never cut down from the state."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.builtin.two_cities.rules.building import candidates, owed_cities
from games.builtin.two_cities.rules.city import City, grid_of, spots
from games.builtin.two_cities.rules.outcomes import seat_score
from games.builtin.two_cities.rules.ring import builders, cities_of, steps
from games.builtin.two_cities.rules.scoring import (
    Reason,
    Score,
    explain,
    factory_count,
    factory_rate,
    score,
    totals,
)
from games.builtin.two_cities.rules.state import Leftover, State, Suggestion
from games.builtin.two_cities.rules.tiles import FACTORY, Tile, cover
from games.sdk import once_a_state, put

Passing = Literal["left", "right", "discard"]
_PASSING: dict[int, Passing] = {1: "left", -1: "right", 0: "discard"}


class CityView(Struct, frozen=True):
    builders: tuple[int, ...]
    pieces: City
    factory_rate: int
    score: Score
    reasons: tuple[Reason, ...]


class SeatView(Struct, frozen=True):
    left: int
    right: int
    score: int
    has_picked: bool
    to_place: tuple[Tile, ...]
    """Revealed tiles that are not in a city yet."""
    owes: tuple[int, ...]
    """The cities that await one of them."""
    leftovers: tuple[Leftover, ...]
    """What it passed on or discarded: the reader's own, and everyone's after the match."""


class Preview(Struct, frozen=True):
    """How a tile on a spot would change its city's total."""

    city: int
    tile: Tile
    x: int
    y: int
    gain: int


class Holding(Struct, frozen=True):
    hand: tuple[Tile, ...]
    picked: tuple[Tile, ...]


class View(Struct, frozen=True, omit_defaults=True):
    phase: Literal["pick", "place", "over"]
    round: int
    step: int
    """Turns completed, out of `steps`."""
    steps: int
    passing: Passing
    """Where the rest of each hand goes after this turn."""
    hand: tuple[Tile, ...]
    picked: tuple[Tile, ...]
    seats: tuple[SeatView, ...]
    cities: tuple[CityView, ...]
    suggestions: tuple[Suggestion, ...]
    previews: tuple[Preview, ...]
    """For every tile that the reader or a partner could now put in the reader's cities."""
    holdings: tuple[Holding, ...] = ()
    """Each seat's, and only in a replay with everything shown."""


def view(state: State, reader: int | None) -> View:
    public = _public(state)
    if reader is None:
        return public
    own, shown = state.seats[reader], public.seats[reader]
    return replace(
        public,
        hand=own.hand,
        picked=own.picked,
        seats=put(public.seats, reader, replace(shown, leftovers=own.leftovers)),
        previews=_previews(state, shown.left) + _previews(state, shown.right),
    )


@once_a_state
def _public(state: State) -> View:
    count = len(state.seats)
    turns = steps(count)
    turn = turns[min(state.step, len(turns) - 1)]
    factories = _factories(state)
    cities = tuple(
        _city(city, builders(number, count), factory_rate(factories[number], factories))
        for number, city in enumerate(state.cities)
    )
    return View(
        phase="over" if state.over else "place" if state.revealed else "pick",
        round=turn.round,
        step=state.step,
        steps=len(turns),
        passing=_PASSING[turn.passes],
        hand=(),
        picked=(),
        seats=tuple(_seat(state, seat, cities) for seat in range(count)),
        cities=cities,
        suggestions=state.suggestions,
        previews=(),
    )


def open_view(state: State) -> View:
    public = view(state, None)
    pairs = zip(public.seats, state.seats, strict=True)
    seats = tuple(replace(shown, leftovers=own.leftovers) for shown, own in pairs)
    holdings = tuple(Holding(own.hand, own.picked) for own in state.seats)
    return replace(public, seats=seats, holdings=holdings)


@lru_cache(maxsize=1024)
def _city(city: City, built_by: tuple[int, ...], rate: int) -> CityView:
    grid = grid_of(city)
    return CityView(built_by, city, rate, score(grid, rate), explain(grid, rate))


def _seat(state: State, seat: int, cities: tuple[CityView, ...]) -> SeatView:
    own, count = state.seats[seat], len(state.seats)
    left, right = cities_of(seat, count)
    return SeatView(
        left=left,
        right=right,
        score=seat_score([cities[left].score.total, cities[right].score.total], count),
        has_picked=state.revealed or bool(own.picked),
        to_place=own.picked if state.revealed else (),
        owes=owed_cities(state, seat),
        leftovers=own.leftovers if state.over else (),
    )


@once_a_state
def _factories(state: State) -> list[int]:
    return [factory_count(grid_of(city)) for city in state.cities]


@once_a_state
def _previews(state: State, number: int) -> tuple[Preview, ...]:
    if not state.revealed:
        return ()
    city, factories = _public(state).cities[number], _factories(state)
    rivals = factories[:number] + factories[number + 1 :]
    previews: tuple[Preview, ...] = ()
    for tile in sorted({t for seat in city.builders for t in candidates(state, seat, number)}):
        rate = city.factory_rate
        if FACTORY in tile:
            rate = factory_rate(factories[number] + tile.count(FACTORY), rivals)
        previews += _gains(number, city.pieces, city.score.total, tile, rate)
    return previews


@lru_cache(maxsize=1024)
def _gains(number: int, city: City, total: int, tile: Tile, rate: int) -> tuple[Preview, ...]:
    grid = grid_of(city)
    free = spots(grid, tile)
    worth = zip(free, totals(grid, [cover(tile, *spot) for spot in free], rate), strict=True)
    return tuple([Preview(number, tile, x, y, then - total) for (x, y), then in worth])
