"""Tells the lobby page when to look again."""

import asyncio
from itertools import islice
from typing import Any

from games.consumers import push
from games.consumers.base import Socket
from games.consumers.messages import SocketSchema, TablesChanged

QUIET_SECONDS = 0.5
CALLERS_AT_ONCE = 10


class LobbySocket(Socket):
    """On a busy site tables change all the time, so many changes share one nudge."""

    schema = SocketSchema(
        path="/ws/lobby/",
        operation_id="watchLobby",
        summary="Hear when the tables change",
        description="Sends one message on connecting, and at most two a second.",
        sends=[TablesChanged],
    )

    async def opened(self) -> None:
        await self.listen_to(push.LOBBY)
        await self.nudge()

    async def tables_changed(self, event: dict[str, Any]) -> None:
        _nudges.add(self)

    async def clean_up(self) -> None:
        _nudges.discard(self)
        await super().clean_up()

    async def nudge(self) -> None:
        await self.send_json(TablesChanged(type="tables"))


class _Nudges:
    """Each nudge brings a request, so callers take turns, and a full lobby cannot swamp the site.

    A caller's sockets share one place, so that nobody can hold up the rest by opening many.
    """

    def __init__(self) -> None:
        self._waiting: dict[object, set[LobbySocket]] = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, socket: LobbySocket) -> None:
        self._waiting.setdefault(socket.counted_as, set()).add(socket)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._send_in_turn())

    def discard(self, socket: LobbySocket) -> None:
        sockets = self._waiting.get(socket.counted_as, set())
        sockets.discard(socket)
        if not sockets:
            self._waiting.pop(socket.counted_as, None)

    async def _send_in_turn(self) -> None:
        while self._waiting:
            await asyncio.sleep(QUIET_SECONDS)
            callers = list(islice(self._waiting, CALLERS_AT_ONCE))
            due = [socket for caller in callers for socket in self._waiting.pop(caller)]
            # One socket that has just closed must not hold up the rest.
            await asyncio.gather(*(socket.nudge() for socket in due), return_exceptions=True)


_nudges = _Nudges()
