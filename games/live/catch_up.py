"""A push can be lost. This finds the sockets that have fallen behind, with one query for all."""

from collections.abc import Awaitable
from typing import Protocol

from games import finding
from games.live.polling import Poll, batches
from games.live.socket import in_thread
from games.models import Match
from games.snapshot import Snapshot


class Reader(Protocol):
    match_id: str
    lines_seen: int | None

    @property
    def changes_seen(self) -> int: ...

    async def show(self, snapshot: Snapshot) -> None: ...

    async def hear_up_to(self, number: int) -> None: ...


async def _behind(readers: set[Reader]) -> list[Awaitable[None]]:
    seen: dict[str, int] = {}
    for reader in readers:
        seen[reader.match_id] = min(reader.changes_seen, seen.get(reader.match_id, 2**31))
    newer, lines = await in_thread(_newer_than, seen)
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


def _newer_than(seen: dict[str, int]) -> tuple[dict[str, Snapshot], dict[str, int]]:
    """The matches that have changed, and the number of the last chat line of each."""
    newer, lines = {}, {}
    for ids in batches(list(seen)):
        stored = Match.objects.filter(pk__in=ids)
        for match_id, changes, said in stored.values_list("id", "changes", "lines"):
            lines[match_id] = said
            if changes > seen[match_id] and (found := finding.load(match_id)):
                newer[match_id] = found[0].snapshot(found[1])
    return newer, lines
