"""Tells the lobby page when to look again."""

import asyncio
from typing import Any

from games.consumers import push
from games.consumers.base import Socket
from games.consumers.messages import SocketSchema, TablesChanged

QUIET_SECONDS = 0.5


class LobbySocket(Socket):
    """On a busy site tables change all the time, so many changes share one nudge."""

    schema = SocketSchema(
        path="/ws/lobby/",
        operation_id="watchLobby",
        summary="Hear when the tables change",
        description="Sends one message on connecting, and at most two a second.",
        sends=[TablesChanged],
    )

    nudge: asyncio.Task[None] | None = None

    async def opened(self) -> None:
        await self.listen_to(push.LOBBY)
        await self.send_json(TablesChanged(type="tables"))

    async def tables_changed(self, event: dict[str, Any]) -> None:
        if self.nudge is None:
            self.nudge = asyncio.create_task(self._nudge_soon())

    async def clean_up(self) -> None:
        if self.nudge:
            self.nudge.cancel()
        await super().clean_up()

    async def _nudge_soon(self) -> None:
        await asyncio.sleep(QUIET_SECONDS)
        self.nudge = None
        await self.send_json(TablesChanged(type="tables"))
