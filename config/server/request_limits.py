"""Limits that must be checked before Django sees a request.

Daphne stores a whole body, of any size, before it calls the application, and has no way to say why
it turns a socket away.
"""

import codecs
import logging
import re
import resource
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext as _

from accounts.authentication.sockets import from_this_site
from accounts.lib.errors import RequestError, invalid, too_large
from config.api.problems import problem

logger = logging.getLogger(__name__)

# Many clients read only after sending everything, and closing at once would lose the response.
LINGER_SECONDS = 5
# For what a form sends around its file.
WRAPPING = 4096
# Open files that WebSockets must leave for pages, the database and bots.
SPARE_FILES = 100


def guard(factory: Any) -> None:
    """Makes each connection of Daphne's HTTP factory read its requests as GuardedRequest."""
    build = factory.buildProtocol

    def build_guarded(address: object) -> Any:
        protocol = build(address)
        protocol.requestFactory = GuardedRequest
        return protocol

    factory.buildProtocol = build_guarded


class GuardedRequest(WebRequest):  # type: ignore[misc]
    refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)
        # With this header any client could choose the prefix of the links that it is sent.
        self.requestHeaders.removeHeader("Daphne-Root-Path")
        if excess := self._excess(length or 0):
            self._refuse(excess)
        elif not _readable(self._header("Content-Type")):
            self._refuse(
                invalid(_("Content-Type names an encoding that we cannot read. Use UTF-8."))
            )
        elif self._header("Upgrade").lower() == "websocket":
            self._check_socket()

    def _check_socket(self) -> None:
        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if not from_this_site(self._header("Host"), self._header("Origin")):
            words = _("This socket's Origin or Host is another site's.")
            self._refuse(RequestError(403, "foreign_origin", words))
        # A new file gets the lowest free number, so all below this one are in use.
        elif self.transport.fileno() >= limit - SPARE_FILES:
            logger.warning("A socket was refused: raise the limit of %d open files.", limit)
            words = _("This server is full. Try again in a moment.")
            self._refuse(RequestError(503, "unavailable", words, retry_after=5))

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self.refused:
            return
        if excess := self._excess(self.content.tell() + len(data)):
            self._refuse(excess)
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:  # noqa: N802
        if not self.refused:
            super().requestReceived(command, path, version)

    def _excess(self, size: int) -> RequestError | None:
        if size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return None
        for pattern, largest in settings.UPLOAD_PATHS.items():
            if re.fullmatch(pattern, self._address()):
                return too_large(largest) if size > largest + WRAPPING else None
        return too_large()

    def _address(self) -> str:
        """Twisted tells a request its path only once the whole body is in."""
        return str(self.channel._path.decode("latin-1"))

    def _response(self, error: RequestError) -> HttpResponse:
        if "text/html" not in self._header("Accept") or self._address().startswith("/api/"):
            return problem(error)
        page = render_to_string("error.html", {"error": error})
        return HttpResponse(page, status=error.status)

    def _header(self, name: str) -> str:
        return b",".join(self.requestHeaders.getRawHeaders(name.encode(), [])).decode("latin-1")

    def _refuse(self, error: RequestError) -> None:
        self.refused = True
        self.requestHeaders.removeHeader("Expect")  # Or Twisted would go on to ask for the body.
        self.channel.dataReceived = lambda data: None
        response = self._response(error)
        response["Content-Length"] = len(response.content)
        response["Connection"] = "close"
        status = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
        self.transport.write(status.encode() + response.serialize())
        self.channel.callLater(LINGER_SECONDS, self.transport.loseConnection)


def _readable(content_type: str) -> bool:
    """Django decodes with whichever codec the header names, and fails on one such as zlib."""
    try:
        charset = parse_header_parameters(content_type)[1].get("charset", "utf-8")
        return codecs.lookup(charset).name in ("utf-8", "ascii", "iso8859-1")
    except (LookupError, ValueError):
        return False
