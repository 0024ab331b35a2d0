"""One table that has no part in what is tried, and shows how long a move waits meanwhile.

It plays in a process of its own, so that a busy load generator adds nothing to its times.
"""

import asyncio
import math
import multiprocessing
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import NamedTuple

from websockets.exceptions import WebSocketException

from benchmarks.evening.trial import MOVES_A_MATCH, Trial
from benchmarks.speed.load import Table
from benchmarks.speed.plaza import PlazaSeat

PAUSE = 0.2
"""Seconds between a move being seen and the next."""

_FAILURES = (OSError, WebSocketException, RuntimeError)


class Wait(NamedTuple):
    began: float
    """By `perf_counter`, which on Linux is one clock for all processes."""
    seconds: float
    failure: str = ""


@dataclass
class Waits:
    every: list[Wait] = field(default_factory=list)

    def during(self, spans: list[tuple[float, float]]) -> "Waits":
        """Those that overlap a span. A span that is shorter than a pause gets the next move."""
        return Waits(
            [
                wait
                for wait in self.every
                if any(wait.began <= b + PAUSE and wait.began + wait.seconds >= a for a, b in spans)
            ]
        )

    @property
    def seconds(self) -> list[float]:
        return [wait.seconds for wait in self.every]

    @property
    def failures(self) -> list[str]:
        return [wait.failure for wait in self.every if wait.failure]


def tables_for(seconds: float) -> int:
    """How many matches they need to play for that long, with two to spare."""
    return math.ceil(seconds / (MOVES_A_MATCH * PAUSE)) + 2


@contextmanager
def playing(trial: Trial, stocked: dict[str, list[str]]) -> Iterator[Waits]:
    """They are seated when the block begins, and the waits are filled in when it ends."""
    context, waits, limit = multiprocessing.get_context("fork"), Waits(), trial.scale.wait_limit
    ours, theirs = context.Pipe()
    process = context.Process(target=_run, args=(trial, stocked, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        if ours.poll(2 * limit):
            ours.recv()
        yield waits
        time.sleep(PAUSE)
        with suppress(BrokenPipeError):  # They ran out of matches, and have sent their waits.
            ours.send("stop")
        if ours.poll(2 * limit):
            waits.every = ours.recv()
        trial.trouble.update(f"Bystanders, {failure}" for failure in waits.failures)
    finally:
        process.kill()
        process.join()
        ours.close()


def _run(trial: Trial, stocked: dict[str, list[str]], parent: Connection) -> None:
    waits = asyncio.run(_play(trial, stocked, parent))
    if parent.poll(trial.scale.wait_limit):
        parent.recv()
    parent.send(waits)


async def _play(trial: Trial, stocked: dict[str, list[str]], parent: Connection) -> list[Wait]:
    limit, waits = trial.scale.wait_limit, list[Wait]()

    async def sit(match: str) -> Table | None:
        address = f"{trial.url.replace('http', 'ws', 1)}/ws/matches/{match}/"
        seats = [PlazaSeat(address, {"Authorization": f"Bearer {t}"}) for t in stocked["tokens"]]
        began = time.perf_counter()
        try:
            await asyncio.wait_for(asyncio.gather(*(seat.open() for seat in seats)), limit)
        except _FAILURES as error:
            waits.append(Wait(began, time.perf_counter() - began, type(error).__name__))
            return None
        return Table(match, seats, random.Random(0))

    async def play_out(table: Table) -> None:
        for _ in range(MOVES_A_MATCH):
            if table.over or parent.poll():
                break
            began, failure = time.perf_counter(), ""
            try:
                await asyncio.wait_for(table.move(), limit)
            except _FAILURES as error:
                failure = type(error).__name__
            waits.append(Wait(began, time.perf_counter() - began, failure))
            if failure:
                break
            await asyncio.sleep(PAUSE)
        for seat in table.seats:
            seat.socket.transport.abort()

    first, *later = stocked["matches"]
    table = await sit(first)
    parent.send("seated")
    for match in later:
        # The next table's sockets open meanwhile, or a stall could pass between two matches.
        coming = asyncio.create_task(sit(match))
        await (play_out(table) if table else asyncio.sleep(1))
        if parent.poll():
            return waits
        table = await coming
    return [*waits, Wait(time.perf_counter(), 0, "no match left")]
