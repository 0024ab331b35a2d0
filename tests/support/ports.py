"""Ports that stay a test's own, even while what listens on them is stopped."""

import atexit
import secrets
import socket
from contextlib import ExitStack, suppress

# Below the range from which the system serves port 0 and every outgoing connection.
_FIRST, _LAST = 20_000, 30_000


def free_port(count=1):
    """The first of so many in a row. UDP sockets of the same numbers keep other test runs off."""
    for first in range(_FIRST + secrets.randbelow(5000), _LAST):
        with suppress(OSError), ExitStack() as claims:
            for port in range(first, first + count):
                claim = claims.enter_context(socket.socket(type=socket.SOCK_DGRAM))
                claim.bind(("127.0.0.1", port))
                socket.create_server(("127.0.0.1", port)).close()
            atexit.register(claims.pop_all().close)
            return first
    raise AssertionError("no free ports")
