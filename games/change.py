"""One short transaction on one locked match, and the news that follows its commit."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial

from django.db import connection, transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games import rows, signals
from games.finding import no_such_match
from games.models import Match, Seat
from games.snapshot import Snapshot

# SQLite makes a second writer sleep and retry. Within one process, a queue is quicker and fair.
_sqlite_writer = threading.RLock()


@dataclass
class Change:
    match: Match
    seats: list[Seat]

    def seat_of(self, player_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def own_seat(self, player_id: int) -> Seat:
        if seat := self.seat_of(player_id):
            return seat
        raise Refusal(403, "not_seated", _("You have no seat in this match."))

    def snapshot(self) -> Snapshot:
        return self.match.snapshot(self.seats)

    def save(self, *fields: str, lobby: bool = False) -> Snapshot:
        """Stores the match, and tells its readers once that is committed."""
        self.match.changes += 1
        rows.update(self.match, "changes", *fields)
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
        match = rows.lock_match(match_id)
        if match is None:
            raise no_such_match()
        yield Change(match, rows.seats_of(match))


def after_commit(signal: Signal, **news: object) -> None:
    transaction.on_commit(partial(signal.send_robust, Match, **news))
