"""One short transaction on one match, and the news that follows its commit."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from operator import attrgetter

from django.db import connection, transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from games import signals
from games.models import Match, Move, Seat
from games.models.snapshot import Snapshot
from games.play.queries import no_such_match
from games.play.store import sql
from games.play.store.sql import Statement

# SQLite makes a second writer sleep and retry. Within one process, a queue is quicker and fair.
_sqlite_writer = threading.RLock()

_TURN_AND_CLOCK = ("turn", "unnoticed", "time_left", "running_since", "remind_at")
_turn_and_clock = attrgetter(*_TURN_AND_CLOCK)


class Change:
    version: str | None = None
    """PostgreSQL's stamp on the match's row, once this has stored it."""

    def __init__(self, match: Match, seats: list[Seat], outages: float = 0) -> None:
        self.match, self.seats, self.outages = match, seats, outages
        self._stored = {seat.pk: _turn_and_clock(seat) for seat in seats}

    def seat_of(self, player_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def own_seat(self, player_id: int) -> Seat:
        if seat := self.seat_of(player_id):
            return seat
        raise RequestError(403, "not_seated", _("You have no seat in this match."))

    def snapshot(self) -> Snapshot:
        return self.match.snapshot(self.seats)

    def give_up_unless_locked(self) -> None:
        """Call it before any effect that `save` does not cover. See `store.optimistic`."""

    def call_on(self, people: list[Seat]) -> None:
        signals.turn_began.send(Match, match=self.match, seats=people)

    def store(self, match: Statement, others: list[Statement]) -> None:
        self.version = sql.write(match, others)

    def save(self, *fields: str, move: Move | None = None, lobby: bool = False) -> Snapshot:
        """Stores the match with its seats' turns and clocks. Readers are told after the commit."""
        self.match.changes += 1
        before, self._stored = self._stored, {s.pk: _turn_and_clock(s) for s in self.seats}
        moved = [seat for seat in self.seats if self._stored[seat.pk] != before.get(seat.pk)]
        others = [sql.updating(seat, *_TURN_AND_CLOCK) for seat in moved]
        others += [sql.inserting(move)] if move else []
        self.store(sql.updating(self.match, "changes", *fields), others)
        snapshot = self.snapshot()
        after_commit(signals.match_changed, snapshot=snapshot)
        if lobby:
            after_commit(signals.tables_changed)
        return snapshot


@contextmanager
def writing() -> Iterator[None]:
    queue: AbstractContextManager[object]
    queue = _sqlite_writer if connection.vendor == "sqlite" else nullcontext()
    with queue, transaction.atomic():
        yield


@contextmanager
def locked(match_id: str) -> Iterator[Change]:
    with writing():
        if not (found := sql.lock(match_id)):
            raise no_such_match()
        yield Change(*found)


def after_commit(signal: Signal, **news: object) -> None:
    transaction.on_commit(partial(signal.send_robust, Match, **news))
