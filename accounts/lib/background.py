"""Celery tasks: defining one, queueing it without waiting for the broker, and running a sweep.

A queued task can be lost, so whatever it is for must also be in the database for a sweep to find.
"""

import logging
import os
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from queue import Full, Queue
from typing import Any, ParamSpec, TypeVar, cast

from celery import Task, shared_task

from accounts.lib.errors import OUTAGES

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Call = tuple[Any, tuple[Any, ...]]


def task(queue: str, expires: float | None = None) -> Callable[[Callable[P, T]], "Task[P, T]"]:
    """Celery's `shared_task`, with the name of its queue for `config.celery.route` to read."""
    options: dict[str, Any] = {"queue_name": queue, "expires": expires}
    return cast("Callable[[Callable[P, T]], Task[P, T]]", shared_task(**options))


def queue(task: Any, *arguments: Any) -> None:
    with suppress(Full):
        _outbox(os.getpid()).put_nowait((task, arguments))


@cache
def _outbox(_process: int) -> Queue[Call]:
    """One for each process, since a thread does not survive a fork."""
    calls: Queue[Call] = Queue(10_000)
    threading.Thread(target=_send, args=[calls], name="outbox", daemon=True).start()
    return calls


def _send(calls: Queue[Call]) -> None:
    while True:
        task, arguments = calls.get()
        try:
            task.delay(*arguments)
        except Exception as error:
            logger.warning("%s was not queued, and is left to the sweep: %s", task.name, error)


def do_each(work: Callable[[T], object], items: Iterable[T]) -> None:
    """For a sweep, where one that always fails must not hold up all those behind it."""
    for item in items:
        try:
            work(item)
        except OUTAGES:
            raise
        except Exception:
            logger.exception("%s failed for %s", work.__name__, item)
