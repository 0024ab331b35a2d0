import asyncio

import pytest

from accounts.lib import admission
from accounts.lib.admission import Gate, OverloadedError, Priority


class Crowd:
    """Each who comes stays inside until they are let go."""

    def __init__(self, gate):
        self.gate, self.entered, self.tasks = gate, [], {}

    async def come(self, name, *args):
        async def stay():
            async with self.gate.place(*args):
                self.entered.append(name)
                await asyncio.Future()

        self.tasks[name] = asyncio.create_task(stay())
        await settle()

    async def go(self, name):
        self.tasks[name].cancel()
        await settle()


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


@pytest.fixture(autouse=True)
def nothing_is_slow(monkeypatch):
    monkeypatch.setattr(admission, "SLOW_SECONDS", 3600)


def test_places_go_by_priority_and_then_by_arrival():
    async def scene():
        crowd = Crowd(Gate(places=1, most=5))
        await crowd.come("first")
        await crowd.come("poll", Priority.LOW)
        await crowd.come("page")
        await crowd.come("gave up")
        await crowd.come("form")
        await crowd.come("file", Priority.HIGH)
        await crowd.go("gave up")
        for count in range(1, 5):
            assert len(crowd.entered) == count
            await crowd.go(crowd.entered[-1])
        return crowd.entered

    assert asyncio.run(scene()) == ["first", "file", "page", "form", "poll"]


def test_slow_work_lets_others_in_up_to_the_most(monkeypatch):
    monkeypatch.setattr(admission, "SLOW_SECONDS", 0)

    async def scene():
        crowd = Crowd(Gate(places=1, most=3))
        for name in "abcde":
            await crowd.come(name)
        before = list(crowd.entered)
        await crowd.go("b")
        return before, crowd.entered

    assert asyncio.run(scene()) == (list("abc"), list("abcd"))


def test_a_wait_ends_and_nobody_joins_a_queue_that_stands_still():
    async def scene():
        crowd = Crowd(Gate(places=1, most=1))
        await crowd.come("inside")
        await crowd.come("patient")
        await crowd.come("hasty", Priority.LOW, 0.01)
        with pytest.raises(OverloadedError):
            await crowd.tasks["hasty"]
        await crowd.come("late", Priority.NORMAL, 0.01)
        assert isinstance(crowd.tasks["late"].exception(), OverloadedError)
        await crowd.go("inside")
        return crowd.entered

    assert asyncio.run(scene()) == ["inside", "patient"]
