"""Kombu's in-memory broker, woken by each message where the stock one polls."""

import threading
from queue import Empty
from typing import Any

from kombu.transport import memory

_arrival = threading.Condition()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        with _arrival:
            super()._put(queue, message, **kwargs)
            _arrival.notify_all()

    def has_work(self) -> bool:
        return any(self._size(queue) for queue in self._active_queues) and self.qos.can_consume()


class Transport(memory.Transport):
    Channel = Channel
    channels: Any
    cycle: Any

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        with _arrival:
            if not _arrival.wait_for(lambda: any(c.has_work() for c in self.channels), timeout):
                raise TimeoutError
        try:
            self.cycle.get(self._deliver)
        except Empty:
            raise TimeoutError from None  # Another worker took it.
