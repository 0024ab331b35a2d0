"""Remembers the responses for static files that never change, and repeats them on the event loop.

A first visit asks for twenty or more. Through Django, 700 visits would take a minute of CPU.
"""

from typing import Any

from django.conf import settings

from accounts.lib.client_address import Application

MOST_BYTES, MOST_RESPONSES = 16 * 2**20, 2000
"""Past either, it forgets everything and begins again."""

_VARY = {b"accept-encoding", b"host", b"x-forwarded-proto"}


def remembering_files(application: Application) -> Application:
    kept: dict[object, tuple[dict[str, Any], bytes]] = {}

    async def handle(scope: Any, receive: Any, send: Any) -> None:
        if not (key := _key(scope)):
            return await application(scope, receive, send)
        if key in kept:
            start, body = kept[key]
            await send(dict(start))
            await send({"type": "http.response.body", "body": body})
            return None
        sent: list[dict[str, Any]] = []

        async def send_and_keep(message: Any) -> None:
            sent.append(dict(message))
            await send(message)
            if len(sent) > 1 and not message.get("more_body") and _immutable(sent[0]):
                size = sum(len(body) for _start, body in kept.values())
                if size > MOST_BYTES or len(kept) >= MOST_RESPONSES:
                    kept.clear()
                kept[key] = sent[0], b"".join(each.get("body", b"") for each in sent[1:])

        return await application(scope, receive, send_and_keep)

    return handle


def _key(scope: Any) -> object:
    """None, unless it asks for the whole of a static file."""
    if scope["method"] != "GET" or not scope["path"].startswith(settings.STATIC_URL):
        return None
    if any(name == b"range" or name.startswith(b"if-") for name, _value in scope["headers"]):
        return None
    varying = sorted((name, value) for name, value in scope["headers"] if name in _VARY)
    return scope.get("scheme"), scope["path"], *varying


def _immutable(start: dict[str, Any]) -> bool:
    headers = {name.lower(): value for name, value in start["headers"]}
    return start["status"] == 200 and b"immutable" in headers.get(b"cache-control", b"")
