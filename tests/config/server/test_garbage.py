import asyncio
import gc
import sys
import weakref

import pytest

from config.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.slow
def test_young_cycles_go_soon_and_old_ones_once_the_heap_has_grown(monkeypatch):
    async def until_gone(watched):
        while watched():
            await asyncio.sleep(0.01)

    async def scene():
        collecting = asyncio.create_task(garbage.collect())
        await asyncio.sleep(0)
        kept = Cycle()
        old = weakref.ref(kept)
        await until_gone(weakref.ref(Cycle()))
        del kept
        await asyncio.sleep(1.2)
        assert old()
        grown = [object() for _ in range(sys.getallocatedblocks() // 5)]
        await until_gone(old)
        del grown
        collecting.cancel()

    monkeypatch.setattr(garbage, "GROWTH", 1.1)
    thresholds = gc.get_threshold()
    try:
        asyncio.run(asyncio.wait_for(scene(), 60))
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()
