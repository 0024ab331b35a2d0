"""One call to somebody else's server, within limits of address, time and size.

httpcore follows no redirect, reads no proxy variable and unpacks nothing.
"""

import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import httpcore
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.lib import allowed_addresses
from accounts.lib.parsing import one_line

SECONDS = 15.0
"""For everything, from looking up the name to the last byte that is read."""

MOST_READ = 1024


class Response(NamedTuple):
    status: int | None
    text: str
    headers: Mapping[str, str] = {}
    """Their names are in lower case."""

    @property
    def good(self) -> bool:
        return self.status in range(200, 300)


def post(url: str, headers: dict[str, str], body: bytes) -> Response:
    try:
        allowed_addresses.require_url(url)
        return _post(url, headers, body)
    except allowed_addresses.Forbidden as error:
        return Response(None, str(error))
    except (httpcore.TimeoutException, TimeoutError):
        return Response(None, _("No answer within %g seconds.") % SECONDS)
    except (httpcore.NetworkError, httpcore.ProtocolError, OSError, UnicodeError) as error:
        return Response(None, _("The call failed: %s") % one_line(str(error))[:200])


def fetch(
    method: str, url: str, headers: dict[str, str], body: bytes, seconds: float, most: int
) -> tuple[int, bytes]:
    """The status and whole body, from a server that the operator named, and so at any address.

    It raises OSError, in words that quote nothing of the response.
    """
    read = b""
    try:
        with _call(method, url, headers, body or None, _Dialler(seconds)) as response:
            for chunk in response.iter_stream():
                if len(read := read + chunk) > most:
                    raise OSError(f"the response is over {most >> 10} KB")
    except (httpcore.TimeoutException, TimeoutError):
        raise OSError(f"no whole response within {seconds:g} seconds") from None
    except httpcore.NetworkError as error:
        raise OSError(str(error)) from None
    except httpcore.ProtocolError:
        raise OSError("the response is not HTTP") from None
    return response.status, read


def resolve(host: str, port: int) -> list[str]:
    return [str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def connect(address: str, port: int, seconds: float) -> httpcore.NetworkStream:
    return httpcore.SyncBackend().connect_tcp(address, port, seconds)


@cache
def tls() -> ssl.SSLContext:
    return httpcore.default_ssl_context()


@contextmanager
def _call(
    method: str, url: str, headers: dict[str, str], body: bytes | None, dialler: "_Dialler"
) -> Iterator[httpcore.Response]:
    parts = urlsplit(url)
    headers = headers | {"Host": parts.netloc}
    # httpcore's own parser would drop `;params` from the path.
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    to = httpcore.URL(
        scheme=parts.scheme, host=parts.hostname or "", port=parts.port, target=target
    )
    with (
        httpcore.ConnectionPool(ssl_context=tls(), network_backend=dialler) as pool,
        pool.stream(method, to, headers=[*headers.items()], content=body) as response,
    ):
        yield response


def _post(url: str, headers: dict[str, str], body: bytes) -> Response:
    dialler = _GuardedDialler(secure=urlsplit(url).scheme == "https")
    with _call("POST", url, headers, body, dialler) as response:
        read = b""
        # The status has said how it went, whatever becomes of the rest.
        with suppress(httpcore.TimeoutException, httpcore.NetworkError, httpcore.ProtocolError):
            for chunk in response.iter_stream():
                if len(read := read + chunk) >= MOST_READ:
                    break
        text = one_line(read[:MOST_READ].decode(errors="replace"))
        named = {name.decode().lower(): value.decode("latin-1") for name, value in response.headers}
        return Response(response.status, text, named)


class _Dialler(httpcore.NetworkBackend):
    def __init__(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds

    def left(self) -> float:
        if (seconds := self._deadline - time.monotonic()) <= 0:
            raise httpcore.TimeoutException
        return seconds

    def addresses(self, host: str, port: int) -> list[str]:
        return _look_up(host, port).result(self.left())

    def connect_tcp(self, host: str, port: int, *args: Any, **kwargs: Any) -> "_Line":
        *earlier, last = self.addresses(host, port)[:4]
        for address in earlier:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return _Line(connect(address, port, self.left() / 3), self)
        return _Line(connect(last, port, self.left()), self)


class _GuardedDialler(_Dialler):
    """For an address that a player gave."""

    def __init__(self, secure: bool) -> None:
        super().__init__(SECONDS)
        self._secure = secure

    def addresses(self, host: str, port: int) -> list[str]:
        """The name is looked up once, so the address that is checked is the one that is dialled."""
        if not settings.WEBHOOK_NETWORKS:
            raise allowed_addresses.Forbidden(_("This site sends no webhooks."))
        addresses = super().addresses(host, port)
        for address in addresses:
            allowed_addresses.require_address(address, self._secure)
        return addresses


class _Line(httpcore.NetworkStream):
    """Each step gets only the time that is left, so that no trickle of bytes keeps us."""

    def __init__(self, stream: httpcore.NetworkStream, dialler: _Dialler) -> None:
        self._stream, self._left = stream, dialler.left

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(min(max_bytes, 4 * MOST_READ), self._left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        for first in range(0, len(buffer), 1024):
            self._stream.write(buffer[first : first + 1024], self._left())

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> "_Line":
        self._stream = self._stream.start_tls(ssl_context, server_hostname, self._left())
        return self

    def close(self) -> None:
        self._stream.close()


def _look_up(host: str, port: int) -> Future[list[str]]:
    """On a thread that can be left behind, since the system's resolver takes no time limit."""
    found: Future[list[str]] = Future()

    def ask() -> None:
        try:
            found.set_result(resolve(host, port))
        except Exception as error:
            found.set_exception(error)

    threading.Thread(target=ask, name="resolver", daemon=True).start()
    return found
