"""A channel layer for one process. Like the stock one, it is used from the server's loop alone."""

from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer


class LocalChannelLayer(InMemoryChannelLayer):
    def __init__(self, **config: Any) -> None:
        super().__init__(**config)
        self._joined: dict[str, set[str]] = {}

    def _clean_expired(self) -> None:
        """The stock layer scans every socket for each message. Ours leave their own groups."""

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        self._joined.setdefault(channel, set()).add(group)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        (joined := self._joined.get(channel, set())).discard(group)
        if not joined:
            self._joined.pop(channel, None)
            self.channels.pop(channel, None)
