"""What one reader sees of a match. Sockets, the API and pages send this and nothing else."""

import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from games.models.snapshot import SeatClock, SeatSnapshot, Snapshot
from games.play import deals
from games.play.endings import Ending, ending
from games.schemas import GameId, GameMove, GameViewOrNull, MatchStatus


class Occupant(Struct, frozen=True):
    seat: int
    player: str
    bot: str | None
    """The level of a built-in bot, or null for an account."""
    bot_account: bool
    forfeit: str | None
    """`resigned`, `timeout`, or `withdrawn` by an organiser."""
    stand_in: bool
    """Whether a bot moves for them."""
    away: bool
    """Whether they are on holiday."""
    score: int | None
    place: int | None


class Envelope(Struct, frozen=True, tag_field="type", tag="view"):
    """A match as one seat, or a spectator, may see it now."""

    id: str
    game: GameId
    status: MatchStatus
    seq: int
    """Rises with every change that this reader may know of. Drop anything older than you have."""
    seat: int | None
    """The caller's, from 0, or null for a spectator. It is provisional while the table is open."""
    awaiting: tuple[int, ...]
    """The seats that owe a move."""
    turn: int
    """How many moves this seat has made. Send it with the next one."""
    view: GameViewOrNull
    """Null before the start. It depends on the seed and the moves alone."""
    legal: Sequence[GameMove]
    """Every move that takes the match forward, ready to send. Empty unless this seat is awaited."""
    optional: Sequence[GameMove]
    """Moves that are allowed but not required."""
    clocks: list[SeatClock] | None
    """By seat, in seconds."""
    paused: bool
    """Whether an organiser has stopped the clocks."""
    may_return: bool
    """Whether this seat ran out of time and can be taken back."""
    seat_count: int
    seats: tuple[Occupant, ...]
    rematch: str | None
    """The id of a rematch that waits for this seat."""
    sealed: bool
    """Whether others may still play the same deal."""
    voided: bool
    silence: str | None
    """A code while the rules forbid this seat to chat."""
    ending: Ending | None
    """Null until the match is finished, or is aborted after its start."""


def envelope(match: Snapshot, player: int | None) -> Envelope:
    own = match.seat_of(player)
    seat = None if own is None else own.number
    rules, state = match.rules, match.position
    # A seat that forfeited may watch, while a bot makes its moves.
    may_move = own is not None and not own.stand_in and match.status == "playing"
    return Envelope(
        id=match.id,
        game=match.game,
        status=match.status,
        seq=match.seq_for(player),
        seat=seat,
        awaiting=() if state is None else rules.awaiting(state),
        turn=0 if own is None else own.turn,
        view=None if state is None else rules.view(state, seat),
        legal=rules.legal(state, seat) if may_move and seat is not None else (),
        optional=_optional(match, state, seat) if may_move and seat is not None else (),
        clocks=_clocks(match),
        paused=match.paused,
        may_return=own is not None and own.may_return and match.status == "playing",
        seat_count=match.seat_count,
        seats=_occupants(match.seats),
        rematch=None if own is None else match.rematch,
        sealed=match.sealed,
        voided=match.voided,
        silence=None if seat is None else silence(match, seat),
        ending=ending(match),
    )


def _optional(match: Snapshot, state: Any, seat: int) -> Sequence[Any]:
    rules = match.rules
    if match.daily and deals.is_bots_turn(match.seats, rules.awaiting(state)):
        return [move for move in rules.optional(state, seat) if rules.unnoticed(move)]
    return rules.optional(state, seat)


def silence(match: Snapshot, seat: int) -> str | None:
    return match.rules.silence(match.position, seat) if match.status == "playing" else None


@lru_cache(maxsize=64)
def _occupants(seats: tuple[SeatSnapshot, ...]) -> tuple[Occupant, ...]:
    return tuple(
        Occupant(
            s.number, s.name, s.bot, s.bot_account, s.forfeit, s.stand_in, s.away, s.score, s.place
        )
        for s in seats
    )


def _clocks(match: Snapshot) -> list[SeatClock] | None:
    if match.clocks is None:
        return None
    age = max(0, time.time() - match.taken_at)
    return [
        SeatClock(round(max(0, clock.remaining - age * clock.running), 2), clock.running)
        for clock in match.clocks
    ]
