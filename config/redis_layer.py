"""The Redis channel layer, made to outlast Redis: sockets open and work without it."""

import asyncio
import uuid
from contextlib import suppress
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError

_PATIENCE = 1.0


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def __init__(self, **config: Any) -> None:
        super().__init__(**config)
        self._joining: dict[tuple[str, str], asyncio.Task[None]] = {}

    async def new_channel(self) -> str:
        # We send only to groups, so a socket needs no subscription of its own.
        name = f"socket.{uuid.uuid4().hex}"
        self._get_layer().channels[name] = asyncio.Queue()
        return name

    async def group_add(self, group: str, channel: str) -> None:
        """Waits a moment for Redis, and then goes on trying in the background."""
        joining = self._joining[group, channel] = asyncio.create_task(self._join(group, channel))
        joining.add_done_callback(lambda _: self._joining.pop((group, channel), None))
        await asyncio.wait([joining], timeout=_PATIENCE)

    async def group_discard(self, group: str, channel: str) -> None:
        if joining := self._joining.get((group, channel)):
            joining.cancel()
        with suppress(RedisError, TimeoutError):
            await asyncio.wait_for(self._get_layer().group_discard(group, channel), _PATIENCE)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await asyncio.wait_for(self._get_layer().group_send(group, message), 5 * _PATIENCE)

    async def _join(self, group: str, channel: str) -> None:
        while True:
            with suppress(RedisError):
                await self._get_layer().group_add(group, channel)
                return
            await asyncio.sleep(_PATIENCE)
