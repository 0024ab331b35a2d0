"""Bounds on one WebSocket. Daphne queues all that a client sends, and all that it does not read."""

import asyncio
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from accounts.lib.rate_limits import Allowance

MOST_WAITING = 100
"""Messages that have come in, and that the application has yet to take."""

MOST_UNSENT = 4 * 1024 * 1024
"""Bytes, beyond those that the system holds."""

_LITTLE_UNSENT = 256 * 1024
_BYTES_A_FRAME = 64 * 1024
_MESSAGE_OPCODES = (1, 2)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    cut = False

    def __init__(self) -> None:
        super().__init__()
        self.frames = Allowance()

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if not self.cut:
            super().dataReceived(data)

    def processData(self) -> bool:  # noqa: N802
        """One read can hold thousands of frames. None is parsed after the cut."""
        return bool(super().processData()) and not self.cut

    def onFrameBegin(self) -> None:  # noqa: N802
        """The application counts messages. It never sees pings, pongs and fragments."""
        super().onFrameBegin()
        frame = self.current_frame
        is_message = frame.opcode in _MESSAGE_OPCODES and self.state == self.STATE_OPEN
        cost = (not is_message) + frame.length // _BYTES_A_FRAME
        if cost and not self.frames.covers(cost):
            self._cut_off("Too many frames.")

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        largest = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if self.cut or self.application_queue.qsize() >= MOST_WAITING:
            self._cut_off("Too many messages wait for an answer.")
        elif len(payload) > largest:
            super().onMessage(payload[: largest + 1], True)  # Enough to be refused for its size.
        else:
            super().onMessage(payload, isBinary)

    def sendData(self, data: bytes, *how: Any, **more: Any) -> None:  # noqa: N802
        unsent = self._unsent()
        if not unsent and self.state == self.STATE_OPEN:
            # Twisted would first ask the loop whether it may write, and it nearly always may.
            written = self.transport.writeSomeData(data)
            data = data[written:] if isinstance(written, int) else data
        if unsent > MOST_UNSENT:
            self.dropConnection(abort=True)  # It would never read a reason.
        elif data:
            super().sendData(data, *how, **more)

    async def drained(self) -> None:
        """If the client never reads, either its messages or its silence will close the socket."""
        while self.state == self.STATE_OPEN and self._unsent() > _LITTLE_UNSENT:
            await asyncio.sleep(0.05)

    def _unsent(self) -> int:
        line = self.transport
        return int(len(line.dataBuffer) - line.offset + line._tempDataLen)

    def _cut_off(self, reason: str) -> None:
        """Autobahn drops the connection some seconds later, so the reason has time to arrive."""
        self.cut = True
        self.transport.pauseProducing()
        while not self.application_queue.empty():
            self.application_queue.get_nowait()
        if self.state == self.STATE_OPEN:
            self.sendClose(4429, reason)
            self.transport.loseWriteConnection()
