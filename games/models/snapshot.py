"""A match at one moment, as plain data that can cross threads and processes. It holds secrets."""

from collections import OrderedDict
from typing import Any

import msgspec
from msgspec import Struct

from games.models.known_game import rules_of
from games.rules.protocol import AnyRules

_MOST_STATES = 64
_states: OrderedDict[tuple[str, Any], Any] = OrderedDict()
"""A move and its readers share one copy of a state, and at a busy table so does the next move."""


def encoded(state: Any) -> str:
    """It keeps the state too, since its readers will ask for it next."""
    _keep(text := msgspec.json.encode(state).decode(), state)
    return text


def decoded(text: str, state_type: Any) -> Any:
    if (state := _states.get((text, state_type))) is None:
        _keep(text, state := msgspec.json.decode(text, type=state_type))
    return state


def _keep(text: str, state: Any) -> None:
    _states[text, type(state)] = state
    if len(_states) > _MOST_STATES:
        _states.popitem(last=False)


class SeatSnapshot(Struct, frozen=True):
    number: int
    name: str
    player: int | None = None
    bot: str | None = None
    bot_account: bool = False
    turn: int = 0
    unnoticed: int = 0
    forfeit: str | None = None
    stand_in: bool = False
    may_return: bool = False
    away: bool = False
    score: int | None = None
    place: int | None = None


class SeatClock(Struct, frozen=True):
    remaining: float
    running: bool


class Snapshot(Struct, frozen=True):
    id: str
    game: str
    rules_version: int
    status: str
    seq: int
    seat_count: int
    seats: tuple[SeatSnapshot, ...]
    state: str
    """The rules' state as JSON, or empty before the start."""
    rematch: str | None = None
    sealed: bool = False
    voided: bool = False
    places_ruled: bool = False
    finished_by_bots: bool = False
    paused: bool = False
    clocks: tuple[SeatClock, ...] | None = None
    taken_at: float = 0
    invitation: str | None = None
    """The invitation, if the match is private."""
    daily: bool = False

    @property
    def rules(self) -> AnyRules:
        return rules_of(self.game, self.rules_version)

    @property
    def position(self) -> Any:
        return decoded(self.state, self.rules.state_type) if self.state else None

    def seat_of(self, player: int | None) -> SeatSnapshot | None:
        if player is not None:
            for seat in self.seats:
                if seat.player == player:
                    return seat
        return None

    def seq_for(self, player: int | None) -> int:
        """Changes that all may know of, and this reader's own that nobody else may."""
        own = self.seat_of(player)
        return self.seq + (own.unnoticed if own else 0)

    @property
    def changes(self) -> int:
        """Every change, secret ones too. For the server's eyes."""
        return self.seq + sum(seat.unnoticed for seat in self.seats)
