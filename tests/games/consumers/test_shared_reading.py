import asyncio

import pytest
from django.db import OperationalError

from games.consumers import catch_up, threads


@pytest.fixture(autouse=True)
def no_database(monkeypatch):
    """A thread may still hold a connection from another test, which these may not touch."""
    monkeypatch.setattr(threads, "close_old_connections", lambda: None)


def ask(*matches):
    async def together():
        return await asyncio.gather(*map(catch_up.snapshot_of, matches), return_exceptions=True)

    return asyncio.run(together())


def test_sockets_that_ask_together_share_one_reading(monkeypatch):
    readings = []

    def read(matches):
        readings.append(matches)
        return {match: match.upper() for match in matches - {"gone"}}

    monkeypatch.setattr(catch_up, "_snapshots", read)
    assert ask("a", "b", "a", "gone") == ["A", "B", "A", None]
    assert readings == [{"a", "b", "gone"}]


@pytest.mark.parametrize("count", [1, catch_up.READ_AT_ONCE + 1])
def test_a_reading_that_fails_leaves_nobody_waiting(monkeypatch, count):
    def read(matches):
        raise OperationalError

    monkeypatch.setattr(catch_up, "_snapshots", read)
    assert list(map(type, ask(*map(str, range(count))))) == [OperationalError] * count
