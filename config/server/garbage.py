"""When a server collects garbage. Every thread stops meanwhile, for as long as there is to walk.

Python counts objects made less objects freed. Under steady play that count hardly moves while
caches turn over, so it walks seldom and for long. And it takes what has passed through a cache for
growth, so now and then it walks every socket too, which with thousands of them takes a second.
"""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import NoReturn

YOUNG_WALKS_A_SECOND = 4
GROWTH = 1.5
"""Everything is walked once the heap is this many times what is thought to be in use."""

BLOCKS_A_CONNECTION = 400
"""What an open socket holds. A crowd that arrives is no garbage, and one that has left is."""

_NEVER = 2**31 - 1


async def collect(connections: Callable[[], int]) -> NoReturn:
    gc.freeze()  # What is loaded by now stays, so it need not be walked again and again.
    gc.set_threshold(5000, 10, _NEVER)
    while True:
        left, open_then = sys.getallocatedblocks(), connections()
        in_use = left
        while sys.getallocatedblocks() <= GROWTH * in_use:
            for _ in range(YOUNG_WALKS_A_SECOND):
                await asyncio.sleep(1 / YOUNG_WALKS_A_SECOND)
                gc.collect(1)
            in_use = left + BLOCKS_A_CONNECTION * (connections() - open_then)
        gc.collect()
