"""A push can be lost, so each server also asks the database, for all of its sockets at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Generic, TypeVar

from accounts.lib.errors import OUTAGES

logger = logging.getLogger(__name__)

T = TypeVar("T")

SECONDS = 2.0


class Poll(Generic[T]):
    """Runs a check for as long as anyone is watched. The check says what is to be mended."""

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
                mends = await self._check(self._watched)
            except OUTAGES as error:
                logger.warning("Cannot check for lost pushes: %s", error)
                continue
            # One socket that has just closed must not hold up the rest.
            await asyncio.gather(*mends, return_exceptions=True)
