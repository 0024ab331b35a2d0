"""A push can be lost, so each server also asks the database, for all of its sockets at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Generic, Protocol, TypeVar

from accounts.lib.errors import OUTAGES
from accounts.lib.lookups import among
from games.consumers.threads import in_thread
from games.models import Match, Uptime
from games.models.snapshot import Snapshot
from games.play import queries

logger = logging.getLogger(__name__)

T = TypeVar("T")

SECONDS = 2.0
READ_AT_ONCE = 20


class Poll(Generic[T]):
    """Runs a check for as long as anyone is watched. The check returns the updates to send."""

    def __init__(self, check: Callable[[set[T]], Awaitable[Iterable[Awaitable[None]]]]) -> None:
        self._check = check
        self._watched: set[T] = set()
        self._task: asyncio.Task[None] | None = None

    def watch(self, reader: T) -> None:
        self._watched.add(reader)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_up())

    def forget(self, reader: T) -> None:
        self._watched.discard(reader)

    async def _keep_up(self) -> None:
        while self._watched:
            await asyncio.sleep(SECONDS)
            try:
                updates = await self._check(self._watched)
            except OUTAGES as error:
                logger.warning("Cannot check for lost pushes: %s", error)
                continue
            # One socket that has just closed must not hold up the rest.
            await asyncio.gather(*updates, return_exceptions=True)


class Reader(Protocol):
    match_id: str

    @property
    def changes_seen(self) -> int: ...

    async def show(self, snapshot: Snapshot) -> None: ...


async def _behind(readers: set[Reader]) -> list[Awaitable[None]]:
    """Finds the readers of matches who have fallen behind, with one query for all."""
    changes = await in_thread(_changes, list({reader.match_id for reader in readers}))
    # Compared only now, since the pushes that were on their way have come in meanwhile.
    missed = {r.match_id for r in readers if r.changes_seen < changes.get(r.match_id, -1)}
    newer = await in_thread(_snapshots, missed) if missed else {}
    return [reader.show(newer[reader.match_id]) for reader in readers if reader.match_id in newer]


_poll = Poll(_behind)
watch, forget = _poll.watch, _poll.forget


def _changes(matches: list[str]) -> dict[str, int]:
    return dict(Match.objects.filter(pk__in=among(matches)).values_list("id", "changes"))


async def snapshot_of(match_id: str) -> Snapshot | None:
    """As it stands now, or later. All who ask while one reading is under way share the next."""
    _wanted.setdefault(match_id, []).append(answer := asyncio.get_running_loop().create_future())
    if not _reading:
        _reading.add(task := asyncio.create_task(_read_wanted()))
        task.add_done_callback(_reading.discard)
    outcome: Snapshot | None = await answer
    return outcome


_wanted: dict[str, list[asyncio.Future[Snapshot | None]]] = {}
_reading: set[asyncio.Task[None]] = set()


async def _read_wanted() -> None:
    while _wanted:
        asked = {match_id: _wanted.pop(match_id) for match_id in list(_wanted)[:READ_AT_ONCE]}
        try:
            found, failure = await in_thread(_snapshots, set(asked)), None
        except Exception as error:
            found, failure = {}, error
        for match_id, answers in asked.items():
            for answer in (each for each in answers if not each.cancelled()):
                if failure:
                    answer.set_exception(failure)
                else:
                    answer.set_result(found.get(match_id))
    _reading.clear()


def _snapshots(matches: set[str]) -> dict[str, Snapshot]:
    found = queries.load_all(matches).values()
    if timed := [match for match, _seats in found if match.bank is not None]:
        now = Uptime.site_time()
        for match in timed:
            match.site_time = now
    return {match.id: match.snapshot(seats) for match, seats in found}
