"""Many matches at once, with a process for each core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from tqdm import tqdm

from games.arena.bout import Bout, Played, play
from games.arena.errors import ArenaError


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_all(bouts: Sequence[Bout], cores: int | None = None) -> Iterator[Played]:
    """In the order given, whichever ends first. A progress bar goes to standard error."""
    earlier = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(
        min(cores or all_cores(), len(bouts)), multiprocessing.get_context("spawn"), _follow_parent
    )
    try:
        yield from tqdm(pool.map(play, bouts), total=len(bouts), unit="match", mininterval=0.5)
    except BrokenProcessPool:
        raise ArenaError("A process was killed while it played a match.") from None
    except (KeyboardInterrupt, ArenaError):
        for child in set(multiprocessing.active_children()) - earlier:
            child.kill()  # An outside bot may never return.
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends with it however it dies."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
