"""Where a request comes from. Pages, the API, sockets and sign-in all take it from here."""

import re
from collections.abc import Awaitable, Callable
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from django.conf import settings

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[None]]


def behind_proxies(inner: Application) -> Application:
    async def application(scope: Scope, receive: Any, send: Any) -> None:
        await inner(scope | _forwarded(scope) if settings.PROXIES else scope, receive, send)

    return application


def network_of(address: str) -> str:
    """What a limit counts by. One IPv6 customer has a whole /64 to choose addresses from."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed) >> 64 << 64, 64)))
    return str(parsed)


def _forwarded(scope: Scope) -> Scope:
    """Each proxy adds whom it heard from, so all but the last few entries are the client's word."""
    told: Scope = {}
    if scope["type"] == "http" and _entries(scope, b"x-forwarded-proto")[-1] == "https":
        told["scheme"] = "https"
    try:
        entry = _entries(scope, b"x-forwarded-for")[-settings.PROXIES]
        with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", entry)
        address = ip_address(with_port[1] or with_port[2] if with_port else entry)
    except (IndexError, ValueError):
        return told
    return told | {"client": (str(address), 0)}


def _entries(scope: Scope, name: bytes) -> list[str]:
    joined = b",".join(value for key, value in scope["headers"] if key == name)
    return [entry.strip() for entry in joined.decode("latin-1").split(",")]
