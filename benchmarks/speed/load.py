"""The load generator: real matches on WebSockets, timed from a move to the last seat seeing it."""

import asyncio
import gc
import random
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Protocol

from msgspec import Raw
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.speed import usage

LONGEST_RUN = 240
"""In seconds. A seat that never sees a move ends the run with an error."""


class Seat:
    """One socket. A subclass speaks its server's protocol, and decodes no more than it must."""

    socket: ClientConnection
    seq = -1
    """Rises with each view."""
    legal: Sequence[Raw] = ()

    def __init__(self, address: str, headers: dict[str, str] | None = None) -> None:
        self.address, self.headers = address, headers

    async def greet(self) -> None:
        """Whatever must be said before the first view comes."""

    async def read(self, message: bytes) -> None:
        raise NotImplementedError

    def request(self, move: Raw) -> bytes:
        raise NotImplementedError

    async def open(self) -> None:
        # Neither server is asked for compression, so that both send the same.
        self.socket = await connect(
            self.address,
            additional_headers=self.headers,
            compression=None,
            ping_interval=None,
            proxy=None,
        )
        await self.greet()
        await self.see_past(self.seq)

    async def see_past(self, seq: int) -> int:
        """Waits for a newer view, and gives its size."""
        while True:
            await self.read(message := await self.socket.recv(decode=False))
            if self.seq > seq:
                return len(message)


@dataclass
class Table:
    match: str
    seats: Sequence[Seat]
    chance: random.Random
    view_sizes: list[int] = field(default_factory=list)

    @property
    def over(self) -> bool:
        return not any(seat.legal for seat in self.seats)

    async def move(self, due: float | None = None) -> float:
        """Milliseconds until every seat has seen a random move, from when it was due or sent."""
        mover = self.chance.choice([seat for seat in self.seats if seat.legal])
        request = mover.request(self.chance.choice(mover.legal))
        began = due or time.perf_counter()
        await mover.socket.send(request, text=True)
        for seat in self.seats:
            self.view_sizes.append(await seat.see_past(seat.seq))
        return (time.perf_counter() - began) * 1000


class Site(Protocol):
    @property
    def pid(self) -> int: ...

    def moves_stored(self, matches: list[str]) -> int: ...


@dataclass(frozen=True)
class Run:
    milliseconds: list[float]
    seconds: float
    server_cpu: float
    own_cpu: float
    view_bytes: float

    @property
    def rate(self) -> float:
        return len(self.milliseconds) / self.seconds

    def percentile(self, percent: int) -> float:
        return statistics.quantiles(self.milliseconds, n=100, method="inclusive")[percent - 1]


Pace = Callable[[list[Table]], Awaitable[list[float]]]
"""Plays at some tables, and gives the time of each move."""


def to_the_end(pause: float = 0) -> Pace:
    """Each table makes its next move that long after it has seen the last."""

    async def play_out(table: Table) -> list[float]:
        taken = []
        while not table.over:
            taken.append(await table.move())
            if pause:
                await asyncio.sleep(pause)
        return taken

    async def play(tables: list[Table]) -> list[float]:
        return [each for taken in await asyncio.gather(*map(play_out, tables)) for each in taken]

    return play


def steadily(rate: int, seconds: float) -> Pace:
    """Moves fall due at random moments, whether or not the server keeps up."""

    async def play(tables: list[Table]) -> list[float]:
        began, chance = time.perf_counter(), tables[0].chance
        moments = sorted(began + chance.uniform(0, seconds) for _ in range(int(rate * seconds)))

        async def keep_to(table: Table, own: list[float]) -> list[float]:
            taken = []
            for due in own:
                await asyncio.sleep(due - time.perf_counter())
                taken.append(await table.move(due))
            return taken

        shares = (keep_to(table, moments[n :: len(tables)]) for n, table in enumerate(tables))
        return [each for taken in await asyncio.gather(*shares) for each in taken]

    return play


@asynccontextmanager
async def seated(tables: list[Table]) -> AsyncIterator[None]:
    seats = [seat for table in tables for seat in table.seats]
    for first in range(0, len(tables), 10):
        for column in zip(*(table.seats for table in tables[first : first + 10]), strict=True):
            await asyncio.gather(*(seat.open() for seat in column))
    try:
        yield
    finally:
        await asyncio.gather(*(seat.socket.close() for seat in seats))


async def timed(site: Site, tables: list[Table], pace: Pace) -> Run:
    """One run at tables that are seated. It fails unless each move was stored, once."""
    matches = [table.match for table in tables]
    stored = site.moves_stored(matches)
    gc.disable()  # A pause of ours would count as the server's.
    server, own, began = usage.cpu_seconds(site.pid), time.process_time(), time.perf_counter()
    try:
        taken = await asyncio.wait_for(pace(tables), LONGEST_RUN)
        seconds, own = time.perf_counter() - began, time.process_time() - own
    finally:
        gc.enable()
    await asyncio.sleep(
        0.3
    )  # Scoring follows the last move, and boardgame.io stores after it tells.
    server = usage.cpu_seconds(site.pid) - server
    if (stored := site.moves_stored(matches) - stored) != len(taken):
        raise RuntimeError(f"{len(taken)} moves were seen, but {stored} were stored.")
    view_bytes = statistics.fmean(size for table in tables for size in table.view_sizes)
    return Run(taken, seconds, 1000 * server / stored, 1000 * own / stored, view_bytes)


def run(site: Site, tables: list[Table], pace: Pace) -> Run:
    async def sit_and_play() -> Run:
        async with seated(tables):
            return await timed(site, tables, pace)

    return asyncio.run(sit_and_play())
