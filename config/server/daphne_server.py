"""Daphne, on a socket that is bound before anything else starts."""

import asyncio
import resource
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

CHECK_SECONDS = 2
CHECKED_AT_ONCE = 200


def raise_file_limit() -> None:
    """Each socket is an open file, and a shell usually allows only 256 or 1,024 of them."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2**20 if hard == resource.RLIM_INFINITY else hard
    while wanted > soft:
        # macOS states no hard limit, and yet refuses more than its kernel allows.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
        wanted //= 2


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), backlog=1024)
    # Accepted sockets inherit this. Without it, a push can wait 40 ms for the last one's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def run(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    # Importing Daphne installs Twisted's reactor, which no other command wants.
    from daphne.server import Server, twisted_loop
    from twisted.logger import STDLibLogObserver, globalLogPublisher

    from config.asgi import application
    from config.server import back_pressure, garbage, request_limits, socket_limits

    class SiteServer(Server):  # type: ignore[misc]
        connections: dict[Any, dict[str, object]]

        def timeout_checker(self) -> None:
            """Daphne's own pings all who are due in one go, while every move waits."""
            every = list(self.connections)
            turns = len(every) // CHECKED_AT_ONCE + 1
            for turn in range(turns):
                loop.call_later(CHECK_SECONDS * turn / turns, self._check, every[turn::turns])
            loop.call_later(CHECK_SECONDS, self.timeout_checker)

        def _check(self, some: list[Any]) -> None:
            for connection in filter(self.connections.__contains__, some):
                connection.check_timeouts()

        def kill_all_applications(self) -> object:
            """Daphne's own raises KeyError if a connection has outlived its application."""
            every = self.connections
            self.connections = {c: d for c, d in every.items() if "application_instance" in d}
            try:
                return super().kill_all_applications()
            finally:
                self.connections = every

    def ready() -> None:
        # A socket that breaks the protocol, as by a huge message, is told so in its close frame.
        server.ws_factory.failByDrop = False
        server.ws_factory.closeHandshakeTimeout = 5  # In the usual second, a slow client misses it.
        server.ws_factory.protocol = socket_limits.BoundedSocket
        request_limits.guard(server.http_factory)
        on_ready()

    # Daphne discards Twisted's log, or with more verbosity takes over standard output too.
    globalLogPublisher.addObserver(STDLibLogObserver("twisted"))  # type: ignore[arg-type]
    # By default a busy thread keeps the loop waiting for 5 ms, each time that it wants to run.
    sys.setswitchinterval(0.0005)
    loop: asyncio.AbstractEventLoop = twisted_loop
    endpoints = [f"fd:fileno={listener.detach()}"]
    server = SiteServer(application, endpoints, ready_callable=ready, websocket_timeout=-1)
    back_pressure.regulate(server)
    collecting = loop.create_task(garbage.collect(lambda: len(server.connections)))
    server.run()
    collecting.cancel()
