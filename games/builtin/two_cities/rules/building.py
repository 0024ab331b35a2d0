"""Placing the revealed tiles, and suggesting where they might go."""

from functools import lru_cache

from msgspec.structs import replace

from games.builtin.two_cities.rules.city import City, Piece, grid_of, obstacle, spots
from games.builtin.two_cities.rules.moves import Place, Suggest, Withdraw
from games.builtin.two_cities.rules.ring import builders, cities_of
from games.builtin.two_cities.rules.state import State, Suggestion
from games.builtin.two_cities.rules.tiles import Tile
from games.sdk import IllegalMove, once_a_state, put, without


@once_a_state
def owed_cities(state: State, seat: int) -> tuple[int, ...]:
    """The cities that still await a tile from this seat on this turn."""
    if not state.revealed:
        return ()
    return tuple(
        city
        for city in cities_of(seat, len(state.seats))
        if not any(p.seat == seat and p.step == state.step for p in state.cities[city][-2:])
    )


def candidates(state: State, owner: int, city: int) -> tuple[Tile, ...]:
    """The tiles that the owner could still put in that city."""
    return state.seats[owner].picked if city in owed_cities(state, owner) else ()


def placements(state: State, seat: int) -> list[Place]:
    moves: list[Place] = []
    for city in owed_cities(state, seat):
        moves += _placements(city, state.cities[city], state.seats[seat].picked)
    return moves


@lru_cache(maxsize=512)
def _placements(number: int, city: City, tiles: tuple[Tile, ...]) -> tuple[Place, ...]:
    grid = grid_of(city)
    return tuple(Place(t, number, x, y) for t in sorted({*tiles}) for x, y in spots(grid, t))


@lru_cache(maxsize=512)
def _ghosts(owner: int, number: int, city: City, tiles: tuple[Tile, ...]) -> tuple[Suggest, ...]:
    return tuple(Suggest(owner, p.tile, number, p.x, p.y) for p in _placements(number, city, tiles))


def place(state: State, seat: int, move: Place) -> State:
    _require_own_city(state, seat, move.city)
    if move.city not in owed_cities(state, seat):
        raise IllegalMove("already_placed")
    if move.tile not in state.seats[seat].picked:
        raise IllegalMove("not_picked", tile=move.tile)
    _require_room(state, move)
    city = (*state.cities[move.city], Piece(move.tile, move.x, move.y, seat, state.step))
    own = replace(state.seats[seat], picked=without(state.seats[seat].picked, move.tile))
    state = replace(
        state, cities=put(state.cities, move.city, city), seats=put(state.seats, seat, own)
    )
    return replace(state, suggestions=tuple(s for s in state.suggestions if _stands(state, s)))


def suggestions(state: State, seat: int) -> list[Suggest | Withdraw]:
    count = len(state.seats)
    if count == 2 or not state.revealed:
        return []
    moves: list[Suggest | Withdraw] = []
    for city in cities_of(seat, count):
        for owner in builders(city, count):
            if tiles := candidates(state, owner, city):
                moves += _ghosts(owner, city, state.cities[city], tiles)
    for shown in state.suggestions:
        if shown.by == seat:
            moves.remove(Suggest(shown.owner, shown.tile, shown.city, shown.x, shown.y))
            moves.append(Withdraw(shown.owner, shown.city))
    return moves


def suggest(state: State, seat: int, move: Suggest) -> State:
    """A seat shows one ghost for each builder of each of its cities; a new one replaces it."""
    _require_own_city(state, seat, move.city)
    if len(state.seats) == 2:
        raise IllegalMove("no_partner")
    shared = move.owner in builders(move.city, len(state.seats))
    if not shared or move.tile not in candidates(state, move.owner, move.city):
        raise IllegalMove("not_to_place", tile=move.tile)
    _require_room(state, move)
    ghost = Suggestion(seat, move.owner, move.tile, move.city, move.x, move.y)
    if ghost in state.suggestions:
        raise IllegalMove("already_suggested")
    return replace(state, suggestions=(*_others(state, seat, move), ghost))


def withdraw(state: State, seat: int, move: Withdraw) -> State:
    rest = _others(state, seat, move)
    if rest == state.suggestions:
        raise IllegalMove("no_suggestion")
    return replace(state, suggestions=rest)


def _others(state: State, seat: int, move: Suggest | Withdraw) -> tuple[Suggestion, ...]:
    slot = (seat, move.owner, move.city)
    return tuple(s for s in state.suggestions if (s.by, s.owner, s.city) != slot)


def _stands(state: State, ghost: Suggestion) -> bool:
    if ghost.tile not in candidates(state, ghost.owner, ghost.city):
        return False
    return obstacle(grid_of(state.cities[ghost.city]), ghost.tile, ghost.x, ghost.y) is None


def _require_own_city(state: State, seat: int, city: int) -> None:
    if not state.revealed:
        raise IllegalMove("not_placing")
    if city not in cities_of(seat, len(state.seats)):
        raise IllegalMove("not_your_city", city=city)


def _require_room(state: State, move: Place | Suggest) -> None:
    if reason := obstacle(grid_of(state.cities[move.city]), move.tile, move.x, move.y):
        raise IllegalMove(reason)
