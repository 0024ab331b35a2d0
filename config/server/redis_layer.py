"""The channel layer of several processes. Each tells its own sockets, and the rest through Redis.

So a push does not wait for Redis, and sockets open and work without it. Every process with
sockets says so each second, and one that hears only itself publishes nothing else.
"""

import asyncio
import uuid
from contextlib import suppress
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError

from config.server.local_layer import LocalChannelLayer, Message

_TIMEOUT = 1.0
_HEAD_START = 0.001
"""For this process's own sockets, before it turns to Redis."""

_SERVERS = "servers"
_ANNOUNCE_SECONDS = 1.0
_ALONE_AFTER = 5
"""Its own announcements in a row. Silence would prove nothing, since Redis may be away."""


class RedisLayer(LocalChannelLayer):
    def __init__(self, **config: Any) -> None:
        super().__init__()
        self._redis = RedisPubSubChannelLayer(**config)
        self._name = f"process.{uuid.uuid4().hex}"
        self._background: list[asyncio.Task[None]] = []
        self._heard_only_itself = 0
        self._joining: dict[str, asyncio.Task[None]] = {}
        self._away = False

    async def group_send(self, group: str, message: Message) -> None:
        await super().group_send(group, message)
        if self._heard_only_itself < _ALONE_AFTER:
            if group in self.groups:
                await asyncio.sleep(_HEAD_START)
            await self._publish(group, message)

    async def group_add(self, group: str, channel: str) -> None:
        """Waits a moment for Redis, unless it is away, and goes on trying in the background."""
        if not self._background:
            # We send only to groups, so the process needs no subscription of its own.
            self._redis.channels[self._name] = asyncio.Queue()
            self._background += map(asyncio.create_task, (self._relay(), self._announce()))
        if group not in self.groups:
            self._joining[group] = asyncio.create_task(self._join(group))
        await super().group_add(group, channel)
        if (joining := self._joining.get(group)) and not self._away:
            await asyncio.wait([joining], timeout=_TIMEOUT)
            self._away = not joining.done()

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self.groups:
            if joining := self._joining.pop(group, None):
                joining.cancel()
            with suppress(RedisError, TimeoutError):
                async with asyncio.timeout(_TIMEOUT):
                    await self._redis.group_discard(group, self._name)

    async def _join(self, group: str) -> None:
        while True:
            with suppress(RedisError):
                await self._redis.group_add(group, self._name)
                del self._joining[group]
                self._away = False
                return
            await asyncio.sleep(_TIMEOUT)

    async def _publish(self, group: str, message: Message) -> None:
        async with asyncio.timeout(5 * _TIMEOUT):
            await self._redis.group_send(group, {"from": self._name, "to": group, "is": message})

    async def _announce(self) -> None:
        while True:
            with suppress(RedisError, TimeoutError):
                await self._redis.group_add(_SERVERS, self._name)  # Free, once it has worked.
                await self._publish(_SERVERS, {})
            await asyncio.sleep(_ANNOUNCE_SECONDS)

    async def _relay(self) -> None:
        while True:
            relayed = await self._redis.receive(self._name)
            own = relayed["from"] == self._name
            if relayed["to"] == _SERVERS:
                self._heard_only_itself = self._heard_only_itself + 1 if own else 0
            elif not own:
                await super().group_send(relayed["to"], relayed["is"])
