"""Where a move, or any other change to a match, is stored: `locked`, and then `Change.save`."""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from operator import attrgetter

from django.db import connection, transaction
from django.dispatch import Signal

from games import signals
from games.models import Match, Move, Seat
from games.models.snapshot import Snapshot
from games.play import queries
from games.play.store import sql

# SQLite makes a second writer sleep and retry. Within one process, a queue is quicker and fair.
_writer = threading.RLock()
WRITER_SECONDS = 0.25

_TURN_AND_CLOCK = ("turn", "unnoticed", "time_left", "running_since", "remind_at")
_turn_and_clock = attrgetter(*_TURN_AND_CLOCK)


@contextmanager
def locked(match_id: str) -> Iterator["Change"]:
    """A short transaction that has one match to itself."""
    with writing():
        if not (found := sql.lock(match_id)):
            raise queries.no_such_match()
        yield Change(*found)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction for any write."""
    queue: AbstractContextManager[object]
    queue = _writer if connection.vendor == "sqlite" else nullcontext()
    with queue, transaction.atomic():
        yield


@contextmanager
def giving_way() -> Iterator[None]:
    """One transaction of a long run. On SQLite, other writers then get half as long as it took.

    Without the rest it would take the lock straight back, ahead of those who sleep and retry.
    """
    with ExitStack() as stack:
        # Pages wait for it on PostgreSQL too. It must not wait here, where it may hold rows.
        if _writer.acquire(blocking=False):
            stack.callback(_writer.release)
        with writing():
            began = time.monotonic()
            yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep((time.monotonic() - began) / 2)


def wait_for_writer() -> None:
    """Holds back other work, briefly, while this process has SQLite's lock, or is in a long run.

    Each query of a transaction must wait its turn with every busy thread. Beside two pages it takes
    several times as long, and so do all the moves behind it.
    """
    if _writer.acquire(timeout=WRITER_SECONDS):
        _writer.release()


class NeedsLock(Exception):
    """A change to remembered rows stored nothing, and must be made again under the lock."""


class Change:
    """A match and its seats, to be changed in memory and then saved."""

    def __init__(
        self,
        match: Match,
        seats: list[Seat],
        outages: float = 0,
        versions: sql.Versions | None = None,
    ) -> None:
        self.match, self.seats, self.outages, self.versions = match, seats, outages, versions or {}
        self.conditions: list[sql.Statement] = []
        """What must still hold when it is saved, if it has no lock. See `optimistic`."""
        self._stored = {seat.pk: _turn_and_clock(seat) for seat in seats}

    def save(self, *fields: str, move: Move | None = None, lobby: bool = False) -> Snapshot:
        """Stores those fields, the seats' turns and clocks, and the move. The push follows."""
        match = self.match
        match.changes += 1
        before, self._stored = self._stored, {s.pk: _turn_and_clock(s) for s in self.seats}
        moved = [seat for seat in self.seats if self._stored[seat.pk] != before.get(seat.pk)]
        own = sql.updating(match, "changes", *fields)
        others = [sql.updating(seat, *_TURN_AND_CLOCK) for seat in moved]
        others += [sql.inserting(move)] if move else []
        if not self.conditions:
            version = sql.write(own, others)
        elif not (version := sql.write_if(self.conditions, own, others)):
            raise NeedsLock
        self.versions |= dict.fromkeys([match, *moved], version)

        snapshot = match.snapshot(self.seats)
        after_commit(signals.match_changed, snapshot=snapshot)  # To `games.consumers.push`.
        if lobby:
            after_commit(signals.tables_changed)
        return snapshot

    def require_lock(self) -> None:
        if self.conditions:
            raise NeedsLock

    def own_seat(self, player_id: int) -> Seat:
        return queries.own_seat(self.seats, player_id)

    def seat_of(self, player_id: int) -> Seat | None:
        return queries.seat_of(self.seats, player_id)

    def snapshot(self) -> Snapshot:
        return self.match.snapshot(self.seats)


def after_commit(signal: Signal, **arguments: object) -> None:
    transaction.on_commit(partial(signal.send_robust, Match, **arguments))
