"""After the guess: matches, misses, the Bonus tile, and on to the next round."""

from msgspec.structs import replace

from games.builtin.link_city.rules.city import (
    Place,
    beside,
    clear_ways,
    corner_spots,
    obstacle,
    side_spots,
)
from games.builtin.link_city.rules.moves import Bonus, Miss
from games.builtin.link_city.rules.state import ROUNDS, Guess, Reveal, State
from games.sdk import IllegalMove, without


def resolve(state: State, guess: tuple[str, ...]) -> State:
    spots = tuple(spot for spot in state.cones if spot)
    reveal = Reveal(state.mayor, spots, state.plan, guess, state.guesses)
    built = tuple(
        Place(planned, x, y, "match", state.round)
        for (x, y), planned, guessed in zip(spots, state.plan, guess, strict=True)
        if planned == guessed
    )
    return _go_on(
        replace(
            state,
            city=state.city + built,
            misses=tuple(sorted(set(state.plan) - {place.name for place in built})),
            reveals=(*state.reveals, reveal),
            phase="bonus" if reveal.perfect else "misses",
        )
    )


def misses(state: State) -> list[Miss]:
    spots = corner_spots(state.city)
    return [Miss(name, x, y) for name in state.misses for x, y in spots]


def place_miss(state: State, move: Miss) -> State:
    if move.location not in state.misses:
        raise IllegalMove("no_such_location", location=move.location)
    if reason := obstacle(state.city, (move.x, move.y)):
        raise IllegalMove(reason)
    if (move.x, move.y) not in corner_spots(state.city):
        raise IllegalMove("needs_a_corner")
    city = (*state.city, Place(move.location, move.x, move.y, "miss", state.round))
    return _go_on(replace(state, city=city, misses=without(state.misses, move.location)))


def bonuses(state: State) -> list[Bonus]:
    city = state.city
    return [Bonus(*spot, way) for spot in side_spots(city) for way in clear_ways(city, spot)]


def place_bonus(state: State, move: Bonus) -> State:
    spot = (move.x, move.y)
    if reason := obstacle(state.city, spot):
        raise IllegalMove(reason)
    if not beside(state.city, spot):
        raise IllegalMove("needs_a_side")
    if move.facing not in clear_ways(state.city, spot):
        raise IllegalMove("line_blocked")
    bonus = Place(state.bonuses[0], *spot, "bonus", state.round, move.facing)
    return _next_round(replace(state, city=(*state.city, bonus)))


def _go_on(state: State) -> State:
    """What has no legal spot is discarded."""
    pending = bonuses(state) if state.phase == "bonus" else misses(state)
    return state if pending else _next_round(state)


def _next_round(state: State) -> State:
    last = state.round == ROUNDS
    cones = 4 if any(reveal.perfect for reveal in state.reveals) else 3
    return replace(
        state,
        round=state.round + (not last),
        phase="over" if last else "cones",
        bonuses=state.bonuses[1:] if state.phase == "bonus" else state.bonuses,
        cones=(None,) * cones,
        plan=(),
        misses=(),
        guesses=(Guess(),) * len(state.guesses),
    )
