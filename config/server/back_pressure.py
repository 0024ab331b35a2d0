"""Back-pressure. Daphne alone takes all that it is given, and keeps in memory what is unsent."""

import asyncio
from typing import Any

STALL_TIMEOUT = 60


class Valve:
    """A push producer for Twisted, which pauses it while the socket's buffer is full."""

    def __init__(self, request: Any) -> None:
        self.request, self.open = request, asyncio.Event()
        self.open.set()
        request.registerProducer(self, streaming=True)
        request.notifyFinish().addBoth(lambda _: self.open.set())

    def pauseProducing(self) -> None:  # noqa: N802
        self.open.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.open.set()

    stopProducing = resumeProducing  # noqa: N815

    async def drained(self) -> None:
        try:
            async with asyncio.timeout(STALL_TIMEOUT):
                await self.open.wait()
        except TimeoutError:
            self.request.transport.abortConnection()
            await self.open.wait()


def _is_closing(socket: Any) -> bool:
    return socket.state in (socket.STATE_CLOSING, socket.STATE_CLOSED)


def regulate(server: Any) -> None:
    """Makes each piece of a long response wait until the last has left."""
    reply = server.handle_reply

    async def reply_in_step(request: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send" and _is_closing(request):
            return  # The reader is leaving. Daphne would raise, and log it as a fault of ours.
        if message["type"] == "websocket.drain":  # Our own, from `Socket.drained`.
            await request.drained()
        elif message["type"] != "http.response.body" or request.channel is None or request.finished:
            await reply(request, message)
        elif message.get("more_body"):
            valve = request.producer or Valve(request)
            await reply(request, message)
            await valve.drained()
        else:
            if request.producer:
                request.unregisterProducer()
            await reply(request, message)

    server.handle_reply = reply_in_step
