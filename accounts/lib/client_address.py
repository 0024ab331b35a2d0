"""Where a request comes from, and where links lead. Pages, the API and sockets take both here."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from ipaddress import IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[None]]
View = Callable[[HttpRequest], HttpResponse]

_OWN_NETWORKS = [
    ip_network(each)
    for each in ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1", "fc00::/7")
]


def behind_proxies(inner: Application) -> Application:
    async def application(scope: Scope, receive: Any, send: Any) -> None:
        await inner(scope | _forwarded(scope) if _from_proxy(scope) else scope, receive, send)

    return application


def public_links(get_response: View) -> View:
    """Middleware. Every absolute link, a library's too, begins with PLAZA_URL where that is set."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SITE_URL:
            request.build_absolute_uri = partial(_public_link, request)  # type: ignore[method-assign]
        return get_response(request)

    return middleware


class Network(str):
    """An address as a limit counts it. A whole club may be behind one."""

    __slots__ = ()


def network_of(address: str) -> Network:
    """What a limit counts by. One IPv6 customer has a whole /64 to choose addresses from."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return Network(address)
    if isinstance(parsed, IPv6Address):
        return Network(parsed.ipv4_mapped or IPv6Network((int(parsed) >> 64 << 64, 64)))
    return Network(parsed)


def is_confidential(url: str) -> bool:
    """Whether nobody on the way can read what is sent to it."""
    parts = urlsplit(url)
    local = parts.scheme == "http" and parts.hostname in ("localhost", "127.0.0.1", "::1")
    return local or (parts.scheme == "https" and bool(parts.hostname))


def _public_link(request: HttpRequest, location: str | None = None) -> str:
    link, root = (HttpRequest.build_absolute_uri(request, each) for each in (location, "/"))
    return f"{settings.SITE_URL}/{link.removeprefix(root)}" if link.startswith(root) else link


def _from_proxy(scope: Scope) -> bool:
    """One that is only assumed must be near. A caller from the internet could claim anything."""
    if not settings.PROXY_ASSUMED:
        return bool(settings.PROXIES)
    peer = scope.get("client")
    return bool(peer and any(ip_address(peer[0]) in network for network in _OWN_NETWORKS))


def _forwarded(scope: Scope) -> Scope:
    """Each proxy adds its caller, so all but the last few entries are the client's word."""
    forwarded: Scope = {}
    if scope["type"] == "http" and _entries(scope, b"x-forwarded-proto")[-1] == "https":
        forwarded["scheme"] = "https"
    try:
        entry = _entries(scope, b"x-forwarded-for")[-settings.PROXIES]
        with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", entry)
        address = ip_address(with_port[1] or with_port[2] if with_port else entry)
    except (IndexError, ValueError):
        return forwarded
    return forwarded | {"client": (str(address), 0)}


def _entries(scope: Scope, name: bytes) -> list[str]:
    joined = b",".join(value for key, value in scope["headers"] if key == name)
    return [entry.strip() for entry in joined.decode("latin-1").split(",")]
