"""A move in one round trip to PostgreSQL, made on the rows as this process last left them.

One statement checks that all it relied on is still so, and stores it. If anything has changed, or
the move is at all unusual, nothing is stored and the move is made again under the lock.
"""

from collections import OrderedDict
from functools import partial

from django.db import connection, transaction
from django.utils import timezone

from games.models import Seat, Status, Uptime
from games.play.store import sql
from games.play.store.sql import Statement
from games.play.store.transaction import Change

MOST_REMEMBERED = 2000

_remembered: OrderedDict[str, Change] = OrderedDict()

# `xmin` changes with each write to a row, whoever makes it. The seats of a live match change
# only with it.
_SAME_ROW = "xmin = %s"
_SAME_NAMES = """%s = (
    SELECT string_agg(username, '/' ORDER BY number) FROM games_seat
    JOIN accounts_player player ON player.id = player_id WHERE match_id = games_match.id)"""
_NO_OUTAGE = "EXISTS (SELECT FROM games_uptime WHERE lost = %s AND seen >= %s)"
_NO_WEBHOOK = """NOT EXISTS (
    SELECT FROM games_hook JOIN games_seat ON player_id = owner_id
    WHERE active AND match_id = games_match.id)"""


class NeedsLock(Exception):
    pass


class Unlocked(Change):
    def __init__(self, last: Change) -> None:
        super().__init__(last.match, last.seats, last.outages)
        names = "/".join(seat.name for seat in self.seats if seat.player_id)
        self._relied_on: list[Statement] = [(_SAME_ROW, [last.version]), (_SAME_NAMES, [names])]
        if self.match.bank is not None:
            now = timezone.now().timestamp()
            self.match.site_time = now - self.outages
            self._relied_on.append((_NO_OUTAGE, [self.outages, now - Uptime.LONGEST_GAP]))

    def give_up_unless_locked(self) -> None:
        raise NeedsLock

    def call_on(self, people: list[Seat]) -> None:
        """Only webhooks would hear of it."""
        self._relied_on.append((_NO_WEBHOOK, []))

    def store(self, match: Statement, others: list[Statement]) -> None:
        self.version = sql.write_if(self._relied_on, match, others)
        if self.version is None:
            raise NeedsLock


def recall(match_id: str) -> Unlocked | None:
    """The caller has it alone, so a move that fails halfway leaves nothing half changed."""
    last = _remembered.pop(match_id, None)
    if not last or connection.in_atomic_block:
        return None
    # `reminders` changes a seat whose reminder is due, and leaves the match's row alone.
    now = timezone.now().timestamp() - last.outages
    reminded = any(seat.remind_at and seat.remind_at <= now for seat in last.seats)
    return None if reminded else Unlocked(last)


def remember(change: Change) -> None:
    """Not a match that a worker is about to change."""
    match = change.match
    if change.version and match.status == Status.PLAYING and match.due_at is None:
        transaction.on_commit(partial(_keep, change))


def _keep(change: Change) -> None:
    _remembered[change.match.id] = change
    if len(_remembered) > MOST_REMEMBERED:
        _remembered.popitem(last=False)
