"""The threads on which sockets use the database.

Channels would use one for all of them, where a wait for a lock stops everybody, and would take a
connection from the pool and test it for each query. These keep theirs while they are busy.
"""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from django.db import close_old_connections
from django.utils import translation

from accounts.lib.admission import Gate

logger = logging.getLogger(__name__)

T = TypeVar("T")
Job = tuple[Callable[[], Any], str, asyncio.Future[Any]]

COUNT = 6
REST_SECONDS = 0.25
"""After this long without work a connection goes back, so none outlasts a database's restart."""

_spare = Gate(places=1, most=COUNT // 2)
_handing_over = threading.Lock()
_backlog: deque[Job] = deque()
_idle: list[SimpleQueue[Job]] = []
"""The last to finish is the first to be used, since its caches and its connection are warm."""


def in_thread(work: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    """Runs the work on one of them, in the caller's language."""
    outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    job = partial(work, *args), translation.get_language(), outcome
    _start()
    with _handing_over:
        (_idle.pop().put if _idle else _backlog.append)(job)
    return outcome


async def in_spare_thread(work: Callable[..., T], *args: Any) -> T:
    """For what hundreds of pages may ask at once. It queues, and leaves threads for moves."""
    async with _spare.place():
        return await in_thread(work, *args)


@cache
def _start() -> None:
    for number in range(COUNT):
        threading.Thread(target=_serve, name=f"sockets-{number}", daemon=True).start()


def _serve() -> None:
    own: SimpleQueue[Job] = SimpleQueue()
    while True:
        with _handing_over:
            if _backlog:
                own.put(_backlog.popleft())
            else:
                _idle.append(own)
        try:
            job = own.get(timeout=REST_SECONDS)
        except Empty:
            _give_back_connection()
            job = own.get()
        _do(*job)


def _do(work: Callable[[], T], language: str, outcome: asyncio.Future[T]) -> None:
    """Raises nothing, since a thread that ended would never be replaced."""
    try:
        if translation.get_language() != language:
            translation.activate(language)
        result = work()
    except BaseException as error:
        _answer(outcome, outcome.set_exception, _fit_to_await(error))
        _give_back_connection()  # It may be the connection that failed.
    else:
        _answer(outcome, outcome.set_result, result)


def _fit_to_await(error: BaseException) -> Exception:
    """A future refuses a StopIteration, and a SystemExit would stop the loop."""
    if isinstance(error, Exception) and not isinstance(error, StopIteration):
        return error
    wrapped = RuntimeError(f"The work raised {error!r}")
    wrapped.__cause__ = error
    return wrapped


def _give_back_connection() -> None:
    try:
        close_old_connections()
    except Exception as error:
        logger.warning("A connection to the database was not closed: %r", error)


def _answer(outcome: asyncio.Future[Any], how: Callable[[Any], None], value: object) -> None:
    def settle() -> None:
        if not outcome.cancelled():
            how(value)

    with suppress(RuntimeError):  # The loop has closed, so nobody waits.
        outcome.get_loop().call_soon_threadsafe(settle)
