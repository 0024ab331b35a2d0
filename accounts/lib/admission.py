"""Queues that keep all other work from starving moves.

Python runs one thread at a time, so a hundred requests at once end no sooner than two at a time
would, and meanwhile leave a move a hundredth of the processor.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import IntEnum

SLOW_SECONDS = 0.5
"""Work that takes longer is probably waiting for something, so another may begin beside it."""


class Priority(IntEnum):
    HIGH = 0
    NORMAL = 1
    LOW = 2


class OverloadedError(Exception):
    """No place came free in time."""


class Gate:
    """Admits `places` at once, and up to `most` with those that are slow. For one event loop."""

    def __init__(self, places: int, most: int) -> None:
        self.places, self.most = places, most
        self._inside: set[object] = set()
        self._counted: set[object] = set()
        self._waiting = [OrderedDict[asyncio.Future[None], float]() for _ in Priority]

    @asynccontextmanager
    async def place(
        self, priority: Priority = Priority.NORMAL, timeout: float | None = None
    ) -> AsyncIterator[Callable[[], None]]:
        """Holds a place for the block, or until the function that it gives is called.

        With a timeout, nobody joins a queue whose head has waited half of it already.
        """
        loop, now, queue = asyncio.get_running_loop(), time.monotonic(), self._waiting[priority]
        if timeout and now - next(iter(queue.values()), now) > timeout / 2:
            raise OverloadedError
        turn: asyncio.Future[None] = loop.create_future()
        queue[turn] = now

        def leave() -> None:
            queue.pop(turn, None)
            self._inside.discard(turn)
            self._stop_counting(turn)

        try:
            self._admit()
            try:
                await asyncio.wait_for(turn, timeout)
            except TimeoutError:
                raise OverloadedError from None
            slow = loop.call_later(SLOW_SECONDS, self._stop_counting, turn)
            try:
                yield leave
            finally:
                slow.cancel()
        finally:
            leave()

    def _stop_counting(self, turn: object) -> None:
        self._counted.discard(turn)
        self._admit()

    def _admit(self) -> None:
        for queue in self._waiting:
            while queue and len(self._counted) < self.places and len(self._inside) < self.most:
                turn, _since = queue.popitem(last=False)
                if not turn.cancelled():
                    self._inside.add(turn)
                    self._counted.add(turn)
                    turn.set_result(None)


pages = Gate(places=2, most=10)
"""For every request that is not part of playing a match, and each piece of an export."""
