"""A long response that is read from the database only as fast as its client takes it."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from typing import Self

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import connection

from accounts.lib import admission
from accounts.lib.concurrency_limits import Lease


class PacedStream:
    """It is async because Django would read a plain iterator to its end before sending any."""

    def __init__(self, chunks: Iterator[bytes], pause: float, leases: Sequence[Lease]) -> None:
        self.chunks, self.leases = chunks, leases
        self.pause = pause if settings.THROTTLE else 0
        self.due = 0.0

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        await asyncio.sleep(max(0, self.due - time.monotonic()))
        self.due = time.monotonic() + self.pause
        async with admission.pages.place():
            chunk = await sync_to_async(self._read)()
        if chunk is None:
            raise StopAsyncIteration
        return chunk

    def close(self) -> None:
        """Django calls this when the response ends, also if the client has gone."""
        for lease in self.leases:
            lease.release()

    def _read(self) -> bytes | None:
        try:
            kept = all(lease.renew() for lease in self.leases)
            if (chunk := next(self.chunks, None) if kept else None) is None:
                self.close()  # Before the client sees the end, since it may ask again at once.
            return chunk
        finally:
            # A slow reader must not keep one of the pool's few connections.
            if not connection.in_atomic_block:
                connection.close()
