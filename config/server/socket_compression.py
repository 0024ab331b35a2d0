"""permessage-deflate (RFC 7692) for a match's socket, whose views each differ little from the last.

Autobahn agrees on it and frames it. Its own compressor would stay in memory for as long as the
socket, and the versions that macOS gets inflate without bound, so `Deflate` stands in for it.
"""

import zlib
from collections.abc import Iterable
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept

LEVEL = 3
"""The default of 6 takes twice the CPU, to send a fifth less."""

MEMORY_LEVEL = 8

_TAIL = b"\x00\x00\xff\xff"


def accept(path: str, offers: Iterable[object]) -> Any:
    """The first offer of deflate, on a match's socket. Each message to us must stand alone."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and path.startswith("/ws/matches/"):
            return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                offer, request_no_context_takeover=True
            )
    return None


def may_compress(message: bytes) -> bool:
    """Only a view. Chat and errors hold text that somebody else can choose again and again.

    A guess at a hand would shrink when it was right, and anyone on the same wifi can see sizes.
    """
    return message.startswith(b'{"type":"view"')


class InflateError(Exception):
    def __init__(self, close_code: int, reason: str) -> None:
        super().__init__(reason)
        self.close_code = close_code


class Deflate:
    """What Autobahn calls for each compressed message. In between, it holds only the last view.

    That view is the end of the client's window, so a new compressor may take it as its dictionary.
    """

    EXTENSION_NAME = "permessage-deflate"

    def __init__(self, agreed: Any, largest: int) -> None:
        self._window_bits = agreed.server_max_window_bits
        self._may_refer_back = not agreed.server_no_context_takeover
        self._largest = largest
        self._last = b""
        self._inflater: Any = None
        self.size = 0
        """Of the message that is coming in, so far."""

    def start_compress_message(self) -> None:
        """Autobahn gives a whole message in one call, so that call does it all."""

    def compress_message_data(self, data: bytes) -> bytes:
        packer = zlib.compressobj(
            LEVEL, wbits=-self._window_bits, memLevel=MEMORY_LEVEL, zdict=self._last
        )
        if self._may_refer_back:
            self._last = data[-(1 << self._window_bits) :]
        return (packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)).removesuffix(_TAIL)

    def end_compress_message(self) -> bytes:
        return b""

    def start_decompress_message(self) -> None:
        self._inflater, self.size = zlib.decompressobj(-zlib.MAX_WBITS), 0

    def decompress_message_data(self, data: bytes, max_output_len: int | None = None) -> bytes:
        try:
            inflated: bytes = self._inflater.decompress(data, self._largest - self.size + 1)
        except zlib.error:
            raise InflateError(1007, "The message cannot be inflated.") from None
        self.size += max(len(inflated), len(data))  # zlib keeps all that follows a final block.
        if self.size > self._largest:
            raise InflateError(1009, f"The message inflates to over {self._largest} bytes.")
        return inflated

    def end_decompress_message(self) -> None:
        self._inflater = None
