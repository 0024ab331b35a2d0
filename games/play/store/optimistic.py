"""A move in one round trip to PostgreSQL, made on the rows as this process last left them.

One statement checks that nobody has written any of those rows since, and stores the move. If that
fails, or the move is at all unusual, nothing is stored and the move is made again under the lock.
"""

from collections import OrderedDict
from functools import partial

from django.db import connection, transaction
from django.utils import timezone

from games.models import Status, Uptime
from games.play.store.transaction import Change

MOST_REMEMBERED = 2000

_remembered: OrderedDict[str, Change] = OrderedDict()

_SAME_MATCH = "xmin = %s"
_SAME_SEATS_AND_PLAYERS = """%s = (
    SELECT string_agg(concat_ws(' ', games_seat.xmin, player.xmin), ' ' ORDER BY number)
    FROM games_seat LEFT JOIN accounts_player player ON player.id = player_id
    WHERE match_id = games_match.id)"""
_NO_OUTAGE = "EXISTS (SELECT FROM games_uptime WHERE lost = %s AND seen >= %s)"
NO_WEBHOOK = """NOT EXISTS (
    SELECT FROM games_hook JOIN games_seat ON player_id = owner_id
    WHERE active AND match_id = games_match.id)"""


def recall(match_id: str) -> Change | None:
    """The remembered rows, with the conditions for saving them, unless a clock has run out.

    The caller has them alone, so a move that fails halfway leaves nothing half changed.
    """
    change = _remembered.pop(match_id, None)
    if not change or connection.in_atomic_block:
        return None
    match, versions = change.match, change.versions
    rows = [row for seat in change.seats for row in (seat, seat.player) if row]
    change.conditions = [
        (_SAME_MATCH, [versions[match]]),
        (_SAME_SEATS_AND_PLAYERS, [" ".join(str(versions[row]) for row in rows)]),
    ]
    if match.bank is not None:
        now = timezone.now().timestamp()
        match.site_time = now - change.outages
        change.conditions.append((_NO_OUTAGE, [change.outages, now - Uptime.LONGEST_GAP]))
    return None if match.deadline and match.deadline <= match.site_time else change


def remember(change: Change) -> None:
    """Keeps the rows for the next move, unless a worker is about to change them."""
    match = change.match
    if change.versions[match] and match.status == Status.PLAYING and match.due_at is None:
        transaction.on_commit(partial(_keep, change))


def _keep(change: Change) -> None:
    _remembered[change.match.id] = change
    if len(_remembered) > MOST_REMEMBERED:
        _remembered.popitem(last=False)
