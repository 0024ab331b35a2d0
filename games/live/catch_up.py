"""A push can be lost. This finds the sockets that have fallen behind, with one query for all."""

import asyncio
import logging
from typing import Protocol

from accounts.refusal import OUTAGES
from games import finding
from games.live.socket import in_thread
from games.models import Match
from games.snapshot import Snapshot

logger = logging.getLogger(__name__)

SECONDS = 2.0
_BATCH = 900


class Reader(Protocol):
    match_id: str
    lines_seen: int | None

    @property
    def changes_seen(self) -> int: ...

    async def show(self, snapshot: Snapshot) -> None: ...

    async def hear_up_to(self, number: int) -> None: ...


_readers: set[Reader] = set()
_task: asyncio.Task[None] | None = None


def watch(reader: Reader) -> None:
    global _task
    _readers.add(reader)
    if _task is None or _task.done():
        _task = asyncio.create_task(_keep_up())


def forget(reader: Reader) -> None:
    _readers.discard(reader)


async def _keep_up() -> None:
    while _readers:
        await asyncio.sleep(SECONDS)
        seen: dict[str, int] = {}
        for reader in _readers:
            seen[reader.match_id] = min(reader.changes_seen, seen.get(reader.match_id, 2**31))
        try:
            newer, lines = await in_thread(_newer_than, seen)
        except OUTAGES as error:
            logger.warning("Cannot check for lost pushes: %s", error)
            continue
        behind = [
            _mend(reader, newer.get(reader.match_id), said)
            for reader in _readers
            for said in [lines.get(reader.match_id, 0)]
            if reader.match_id in newer or _lacks_lines(reader, said)
        ]
        # One socket that has just closed must not hold up the rest.
        await asyncio.gather(*behind, return_exceptions=True)


async def _mend(reader: Reader, newer: Snapshot | None, lines: int) -> None:
    if newer:
        await reader.show(newer)
    if _lacks_lines(reader, lines):
        await reader.hear_up_to(lines)


def _lacks_lines(reader: Reader, lines: int) -> bool:
    return reader.lines_seen is not None and reader.lines_seen < lines


def _newer_than(seen: dict[str, int]) -> tuple[dict[str, Snapshot], dict[str, int]]:
    """The matches that have changed, and the number of the last chat line of each."""
    ids = list(seen)
    newer, lines = {}, {}
    for first in range(0, len(ids), _BATCH):
        stored = Match.objects.filter(pk__in=ids[first : first + _BATCH])
        for match_id, changes, said in stored.values_list("id", "changes", "lines"):
            lines[match_id] = said
            if changes > seen[match_id] and (found := finding.load(match_id)):
                newer[match_id] = found[0].snapshot(found[1])
    return newer, lines
