"""Bounds on one WebSocket. Daphne queues all that a client sends, and all that it does not read."""

import asyncio
from functools import partial
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from accounts.lib.rate_limits import Allowance
from config.server import socket_compression

MOST_WAITING = 100
"""Messages that have come in, and that the application has yet to take."""

MOST_UNSENT = 4 * 1024 * 1024
"""Bytes, beyond those that the system holds."""

_LITTLE_UNSENT = 256 * 1024
_BYTES_A_FRAME = 64 * 1024
_MESSAGE_OPCODES = (1, 2)
_FIRST_CONTROL_OPCODE = 8


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    cut = False
    _perMessageCompress: Any  # noqa: N815

    def __init__(self) -> None:
        super().__init__()
        self.frames = Allowance()

    def onConnect(self, request: Any) -> Any:  # noqa: N802
        self.perMessageCompressionAccept = partial(socket_compression.accept, request.path)
        return super().onConnect(request)

    def onOpen(self) -> None:  # noqa: N802
        if agreed := self._perMessageCompress:
            largest = self.maxMessagePayloadSize
            self._perMessageCompress = socket_compression.Deflate(agreed, largest)
        super().onOpen()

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

    def onFrameData(self, payload: bytes) -> Any:  # noqa: N802
        """A compressed message counts for what it inflates to."""
        if self.current_frame.opcode >= _FIRST_CONTROL_OPCODE or not self._isMessageCompressed:
            return super().onFrameData(payload)
        if self.failedByMe:
            return None  # The rest is read past, as far as the client's close frame.
        deflate = self._perMessageCompress
        paid = deflate.size // _BYTES_A_FRAME
        try:
            outcome = super().onFrameData(payload)
        except socket_compression.InflateError as error:
            self._fail_connection(error.close_code, str(error))
            return None
        if (cost := deflate.size // _BYTES_A_FRAME - paid) and not self.frames.covers(cost):
            self._cut_off("Too many frames.")
        return outcome

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        largest = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if self.cut or self.application_queue.qsize() >= MOST_WAITING:
            self._cut_off("Too many messages wait for an answer.")
        elif len(payload) > largest:
            super().onMessage(payload[: largest + 1], True)  # Enough to be refused for its size.
        else:
            super().onMessage(payload, isBinary)

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:  # noqa: N802, N803
        plain = not socket_compression.may_compress(payload)
        super().sendMessage(payload, isBinary, doNotCompress=plain)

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
