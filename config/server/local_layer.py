"""A channel layer for one process. Like the stock one, it is used from the server's loop alone.

The stock one copies each message for each reader, and scans every socket as it does so. Our sockets
leave their own groups, so nothing need expire, and none of them alters a message.
"""

import asyncio
import uuid
from collections import Counter, deque
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class LocalChannelLayer(BaseChannelLayer):
    extensions = ["groups"]

    def __init__(self, capacity: int = 100) -> None:
        super().__init__(capacity=capacity)
        self.groups: dict[str, set[str]] = {}
        self._memberships: Counter[str] = Counter()
        self._unread: dict[str, deque[Message]] = {}
        self._waiting: dict[str, asyncio.Future[None]] = {}

    async def new_channel(self) -> str:
        return f"socket.{uuid.uuid4().hex}"

    async def send(self, channel: str, message: Message) -> None:
        """A reader who is far behind loses the oldest, which the catch-up makes good."""
        self._unread.setdefault(channel, deque(maxlen=self.capacity)).append(message)
        if (waiter := self._waiting.get(channel)) and not waiter.done():
            waiter.set_result(None)

    async def receive(self, channel: str) -> Message:
        while channel not in self._unread:
            self._waiting[channel] = asyncio.get_running_loop().create_future()
            try:
                await self._waiting[channel]
            finally:
                del self._waiting[channel]
        message = self._unread[channel].popleft()
        if not self._unread[channel]:
            del self._unread[channel]
        return message

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self.groups.get(group, ()):
            await self.send(channel, message)

    async def group_add(self, group: str, channel: str) -> None:
        members = self.groups.setdefault(group, set())
        self._memberships[channel] += channel not in members
        members.add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        if channel not in self.groups.get(group, ()):
            return
        self.groups[group].remove(channel)
        if not self.groups[group]:
            del self.groups[group]
        self._memberships[channel] -= 1
        if not self._memberships[channel]:
            del self._memberships[channel]
            self._unread.pop(channel, None)
