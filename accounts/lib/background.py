"""Queueing a Celery task without waiting for the broker, which may be slow or gone.

A task can be lost here, so whatever it is for must also be in the database for a sweep to find.
"""

import logging
import os
import threading
from contextlib import suppress
from functools import cache
from queue import Full, Queue
from typing import Any

logger = logging.getLogger(__name__)

Letter = tuple[Any, tuple[Any, ...]]


def queue(task: Any, *arguments: Any) -> None:
    with suppress(Full):
        _outbox(os.getpid()).put_nowait((task, arguments))


@cache
def _outbox(_process: int) -> Queue[Letter]:
    """One for each process, since a thread does not survive a fork."""
    letters: Queue[Letter] = Queue(10_000)
    threading.Thread(target=_post, args=[letters], name="outbox", daemon=True).start()
    return letters


def _post(letters: Queue[Letter]) -> None:
    while True:
        task, arguments = letters.get()
        try:
            task.delay(*arguments)
        except Exception as error:
            logger.warning("%s was not queued, and is left to the sweep: %s", task.name, error)
