"""Gzip for text, except where the size of a response could give a secret away (BREACH)."""

import asyncio
import re
import zlib
from collections.abc import AsyncIterator
from typing import Any

from django.http import HttpRequest
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

_TEXT = re.compile(r"text/|[^;]*(json|javascript|xml)")
_ACCEPTED = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if response.status_code != 200 or not _TEXT.match(response.get("Content-Type", "")):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        accepted = _ACCEPTED.search(request.headers.get("Accept-Encoding", ""))
        if not accepted or _may_leak(request, response):
            return response
        if response.streaming and response.is_async:
            response.streaming_content = _as_one_member(response.streaming_content)
            response["Content-Encoding"] = "gzip"
            return response
        return super().process_response(request, response)


def _may_leak(request: HttpRequest, response: Any) -> bool:
    """The attack needs another site to send a browser here again and again, with its cookies.

    For browsers that do not say who sent them, Django pads each response and masks the CSRF token.
    """
    sent_by_another = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    secret = request.method != "GET" or "no-store" in response.get("Cache-Control", "")
    return secret or (sent_by_another and bool(request.COOKIES))


async def _as_one_member(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Django would make a gzip file of each chunk, and many clients stop after the first."""
    packer = zlib.compressobj(level=3, wbits=zlib.MAX_WBITS | 16)

    def pack(chunk: bytes) -> bytes:
        return packer.compress(chunk) + packer.flush(zlib.Z_SYNC_FLUSH)

    async for chunk in chunks:
        yield await asyncio.to_thread(pack, chunk)
    yield packer.flush()
