"""Storing a vetted roster, a batch at a time."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from accounts.lib.errors import RequestError
from accounts.models import Player
from leaderboards.competitions import batches, entries
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Competition, PendingWork
from leaderboards.in_person import guests

BATCH = 50


class Row(NamedTuple):
    """An account's id, or else a guest's name. It is stored as a JSON list."""

    player: int | None
    guest: str
    team: str
    tier: int | None


def begin(competition: Competition, rows: Sequence[Row]) -> None:
    """Refuses all of them or takes all on. The competition must be locked."""
    known = competition.entries.filter(player__in=[row.player for row in rows if row.player])
    entries.require_room(competition, len(rows) - known.count())
    _store(competition, rows[:BATCH])
    batches.begin(competition, PendingWork.Kind.INVITE, rows[BATCH:])


@batches.handles(PendingWork.Kind.INVITE, size=BATCH)
def _store_later(competition: Competition, items: list[Sequence[Any]]) -> None:
    """Whoever's team has filled meanwhile is invited with none. A full competition takes nobody."""
    rows = list(map(Row._make, items))
    try:
        _store(competition, rows)
    except RequestError:
        for row in rows:
            with suppress(RequestError):
                try:
                    _store(competition, [row])
                except RequestError:
                    _store(competition, [row._replace(team="")])


def _store(competition: Competition, rows: Sequence[Row]) -> None:
    players = Player.objects.filter(deleted_at=None).in_bulk([r.player for r in rows if r.player])
    asked = [
        entries.Invitation(players[r.player], r.team, r.tier) for r in rows if r.player in players
    ]
    people = [(row.guest, row.team) for row in rows if row.guest]
    with locked(competition) as competition:  # A savepoint, so that a refusal leaves nothing.
        entries.invite(competition, asked)
        if people:
            guests.enter_all(competition, people)
