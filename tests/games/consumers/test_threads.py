"""Whatever goes wrong on a socket's thread, the caller is answered and the thread lives."""

import asyncio
import threading

import pytest
from django.db import InterfaceError, OperationalError

from games.consumers import threads
from tests.support.waiting import until


def on_every_thread(work):
    """The outcomes. None begins until all the threads are there."""
    all_there = threading.Barrier(threads.COUNT, timeout=20)

    def together():
        all_there.wait()
        return work()

    async def ask():
        asked = [threads.in_thread(together) for _ in range(threads.COUNT)]
        return await asyncio.wait_for(asyncio.gather(*asked, return_exceptions=True), 30)

    return asyncio.run(ask())


@pytest.mark.parametrize(
    ("raised", "heard"),
    [
        (OperationalError, OperationalError),
        (StopIteration, RuntimeError),
        (SystemExit, RuntimeError),
    ],
)
def test_work_fails_and_so_does_closing_the_connection(monkeypatch, raised, heard):
    closings = []

    def close():
        closings.append(threading.current_thread())
        raise InterfaceError

    def work():
        raise raised

    monkeypatch.setattr(threads, "close_old_connections", close)
    assert list(map(type, on_every_thread(work))) == [heard] * threads.COUNT
    until(lambda: len(closings) >= 2 * threads.COUNT, seconds=20)  # Again as each comes to rest.
    assert on_every_thread(lambda: "alive") == ["alive"] * threads.COUNT


def test_the_callers_loop_closes_before_the_answer():
    closed = threading.Event()

    async def ask_and_leave():
        threads.in_thread(closed.wait)

    asyncio.run(ask_and_leave())
    closed.set()
    assert on_every_thread(lambda: "alive") == ["alive"] * threads.COUNT
