"""Django's ASGI handler, behind the queues of `accounts.lib.admission`, on threads that last.

Django's own gives each request a new thread, and so a new connection to SQLite, and goes back and
forth between that thread and the loop for each middleware.
"""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.branding import brand
from accounts.lib import admission
from accounts.lib.admission import Gate, OverloadedError, Priority
from accounts.lib.errors import RequestError
from config.middleware.errors import error_response
from config.monitoring import metrics
from games.play.store.transaction import wait_for_writer

READ_TIMEOUT, WRITE_TIMEOUT, POLL_TIMEOUT = 4, 20, 1
"""How many seconds each may wait. A write waits longest, since somebody may have typed it."""
RETRY_SECONDS = 5
IDLE_THREADS = 12

_PLAY = re.compile(r"/api/v1/matches/[\w-]+/(moves|view|resign|return)/|/healthz|/readyz")
_TABLE = re.compile(r"/matches/\w+/")
_play = Gate(places=4, most=32)
_idle: list[ThreadPoolExecutor] = []
_busy_responses: dict[tuple[str, bool, object], HttpResponse] = {}


class HttpHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        if not _PLAY.fullmatch(request.path):
            wait_for_writer()
        return super().get_response(request)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def leave_and_send(message: Any) -> None:
            leave()  # A client that reads slowly keeps nobody waiting.
            await send(message)

        gate, priority, timeout = _queue_for(scope)
        try:
            async with gate.place(priority, timeout) as leave:
                with _thread() as executor:
                    async with ThreadSensitiveContext(executor=executor):
                        await self.handle(scope, receive, leave_and_send)
        except OverloadedError:
            metrics.SHED.inc()
            await self.send_response(_busy(scope), send)


def _queue_for(scope: Any) -> tuple[Gate, Priority, float | None]:
    if _PLAY.fullmatch(scope["path"]):
        return _play, Priority.NORMAL, None
    if scope["path"].startswith(settings.STATIC_URL):  # A page that lacks one of them is broken.
        return admission.pages, Priority.HIGH, None
    if _TABLE.fullmatch(scope["path"]):  # Its reader's clock may be running.
        return admission.pages, Priority.HIGH, WRITE_TIMEOUT
    if scope["method"] not in ("GET", "HEAD", "OPTIONS"):
        return admission.pages, Priority.NORMAL, WRITE_TIMEOUT
    if any(name == b"x-seen" for name, _value in scope["headers"]):  # An open page will ask again.
        return admission.pages, Priority.LOW, POLL_TIMEOUT
    return admission.pages, Priority.NORMAL, READ_TIMEOUT


@contextmanager
def _thread() -> Iterator[ThreadPoolExecutor]:
    """The last to finish is the first to be used, since its caches are warm."""
    executor = _idle.pop() if _idle else ThreadPoolExecutor(1, "requests")
    ended = False
    try:
        yield executor
        ended = True
    finally:
        if ended and len(_idle) < IDLE_THREADS:
            _idle.append(executor)
        else:  # If the request was cancelled, its view may still be running.
            executor.submit(connections.close_all)
            executor.shutdown(wait=False)


def _busy(scope: Any) -> HttpResponse:
    """No middleware runs for it, so that it costs next to nothing."""
    request = ASGIRequest(scope, BytesIO())
    language = translation.get_language_from_request(request)
    key = language, request.path.startswith("/api/"), brand.current().changed_at
    if key not in _busy_responses:
        with translation.override(language):
            words = _("The site is very busy, so this was not done. Try again in a moment.")
            error = RequestError(503, "unavailable", words, retry_after=RETRY_SECONDS)
            _busy_responses[key] = error_response(request, error, personal=False)
    drawn = _busy_responses[key]
    response = HttpResponse(drawn.content, status=503, headers=dict(drawn.headers))
    response["Cache-Control"] = "no-store"
    if request.path.startswith("/api/"):
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "Retry-After"
    elif request.method == "GET":
        response["Refresh"] = RETRY_SECONDS
    return response
