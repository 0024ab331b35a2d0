"""The debate: pencilling in, voting, and the deputy's last word."""

from msgspec.structs import replace

from games.builtin.link_city.rules.building import resolve
from games.builtin.link_city.rules.moves import CONES, Pencil, Settle, Vote
from games.builtin.link_city.rules.planning import pairings, require_pairing
from games.builtin.link_city.rules.state import Guess, State
from games.sdk import IllegalMove, put


def yet_to_vote(state: State) -> tuple[int, ...]:
    return tuple(seat for seat in state.guessers if not state.guesses[seat].voted)


def pencils(state: State, seat: int) -> list[Pencil]:
    return [
        Pencil(state.round, cone, location)
        for cone, shown in zip(CONES, state.guesses[seat].pairing, strict=False)
        for location in (*state.locations, None)
        if location != shown
    ]


def pencil(state: State, seat: int, move: Pencil) -> State:
    """A location that was on another cone changes places with what is on this one."""
    own = state.guesses[seat]
    if own.voted:
        raise IllegalMove("already_voted")
    if move.location is not None and move.location not in state.locations:
        raise IllegalMove("no_such_location", location=move.location)
    number = CONES.index(move.cone)
    if number >= len(state.cones):
        raise IllegalMove("cone_not_placed")
    if own.pairing[number] == move.location:
        raise IllegalMove("no_change")
    swapped = tuple(own.pairing[number] if n and n == move.location else n for n in own.pairing)
    guess = Guess(put(swapped, number, move.location))
    return replace(state, guesses=put(state.guesses, seat, guess))


def votes(state: State, seat: int) -> list[Vote]:
    own = state.guesses[seat]
    return [Vote(state.round, each) for each in pairings(state) if Guess(each, True) != own]


def vote(state: State, seat: int, move: Vote) -> State:
    require_pairing(state, move.pairing)
    cast = Guess(move.pairing, voted=True)
    if cast == state.guesses[seat]:
        raise IllegalMove("no_change")
    state = replace(state, guesses=put(state.guesses, seat, cast))
    agreed = all(state.guesses[other] == cast for other in state.guessers)
    return resolve(state, move.pairing) if agreed else state


def settle(state: State, move: Settle) -> State:
    if yet_to_vote(state):
        raise IllegalMove("votes_missing")
    require_pairing(state, move.pairing)
    return resolve(state, move.pairing)
