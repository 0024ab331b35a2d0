"""A push can be lost. This finds the sockets that have fallen behind, with one query for all."""

from collections.abc import Awaitable
from typing import Protocol

from accounts.lib.lookups import among
from games.consumers.base import in_thread
from games.consumers.polling import Poll
from games.models import Match
from games.models.snapshot import Snapshot
from games.play import queries


class Reader(Protocol):
    match_id: str
    lines_seen: int | None

    @property
    def changes_seen(self) -> int: ...

    async def show(self, snapshot: Snapshot) -> None: ...

    async def hear_up_to(self, number: int) -> None: ...


async def _behind(readers: set[Reader]) -> list[Awaitable[None]]:
    changes, lines = await in_thread(_counts, list({reader.match_id for reader in readers}))
    # Compared only now, since the pushes that were on their way have come in meanwhile.
    missed = {r.match_id for r in readers if r.changes_seen < changes.get(r.match_id, -1)}
    newer = await in_thread(_snapshots, missed) if missed else {}
    return [
        _mend(reader, newer.get(reader.match_id), said)
        for reader in readers
        for said in [lines.get(reader.match_id, 0)]
        if reader.match_id in newer or _lacks_lines(reader, said)
    ]


_poll = Poll(_behind)
watch, forget = _poll.watch, _poll.forget


async def _mend(reader: Reader, newer: Snapshot | None, lines: int) -> None:
    if newer:
        await reader.show(newer)
    if _lacks_lines(reader, lines):
        await reader.hear_up_to(lines)


def _lacks_lines(reader: Reader, lines: int) -> bool:
    return reader.lines_seen is not None and reader.lines_seen < lines


def _counts(matches: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """How many changes each has had, and how many lines of chat."""
    found = Match.objects.filter(pk__in=among(matches)).values_list("id", "changes", "lines")
    return {pk: changes for pk, changes, _ in found}, {pk: lines for pk, _, lines in found}


def _snapshots(matches: set[str]) -> dict[str, Snapshot]:
    found = filter(None, map(queries.load, matches))
    return {match.id: match.snapshot(seats) for match, seats in found}
