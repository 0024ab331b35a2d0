import asyncio
import gc
import sys
import weakref

import pytest

from config.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def heap(monkeypatch):
    """What the collector is told of the heap and the connections. It looks at once."""
    heap, sleep, thresholds = {"blocks": 1000, "open": 0}, asyncio.sleep, gc.get_threshold()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: heap["blocks"])
    monkeypatch.setattr(asyncio, "sleep", lambda _: sleep(0))
    yield heap
    gc.set_threshold(*thresholds)
    gc.unfreeze()


@pytest.mark.parametrize(
    ("changes", "walked"),
    [
        ([(1500, 0)], False),
        ([(1501, 0)], True),
        ([(5000, 10), (7500, 10)], False),
        ([(5000, 10), (7501, 10)], True),
        ([(5000, 10), (5000, 0)], True),
    ],
)
def test_old_cycles_go_once_sockets_no_longer_explain_the_heap(heap, changes, walked):
    async def rounds():
        for _ in range(2 * garbage.YOUNG_WALKS_A_SECOND):
            await asyncio.sleep(0)

    async def scene():
        collecting = asyncio.create_task(garbage.collect(lambda: heap["open"]))
        await asyncio.sleep(0)
        kept, young = Cycle(), weakref.ref(Cycle())
        old = weakref.ref(kept)
        await rounds()
        assert young() is None
        del kept
        for heap["blocks"], heap["open"] in changes:
            await rounds()
        collecting.cancel()
        return old() is None

    assert asyncio.run(scene()) is walked
