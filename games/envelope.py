"""What one reader is told about a match. Every door sends this and nothing else."""

import time
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from games.snapshot import SeatClock, Snapshot


class Occupant(Struct, frozen=True):
    seat: int
    player: str
    bot: str | None
    bot_account: bool
    forfeit: str | None
    stand_in: bool
    away: bool
    score: int | None
    place: int | None


class Envelope(Struct, frozen=True, tag_field="type", tag="view"):
    id: str
    game: str
    status: str
    seq: int
    seat: int | None
    awaiting: tuple[int, ...]
    turn: int
    view: Any
    legal: Sequence[Any]
    optional: Sequence[Any]
    clocks: list[SeatClock] | None
    paused: bool
    may_return: bool
    seat_count: int
    seats: list[Occupant]
    rematch: str | None
    sealed: bool
    voided: bool
    silence: str | None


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
        optional=rules.optional(state, seat) if may_move and seat is not None else (),
        clocks=_clocks(match),
        paused=match.paused,
        may_return=own is not None and own.may_return and match.status == "playing",
        seat_count=match.seat_count,
        seats=[
            Occupant(
                s.number,
                s.name,
                s.bot,
                s.bot_account,
                s.forfeit,
                s.stand_in,
                s.away,
                s.score,
                s.place,
            )
            for s in match.seats
        ],
        rematch=None if own is None else match.rematch,
        sealed=match.sealed,
        voided=match.voided,
        silence=None if seat is None else silence(match, seat),
    )


def silence(match: Snapshot, seat: int) -> str | None:
    return match.rules.silence(match.position, seat) if match.status == "playing" else None


def _clocks(match: Snapshot) -> list[SeatClock] | None:
    if match.clocks is None:
        return None
    age = max(0, time.time() - match.taken_at)
    return [
        SeatClock(round(max(0, clock.remaining - age * clock.running), 2), clock.running)
        for clock in match.clocks
    ]
