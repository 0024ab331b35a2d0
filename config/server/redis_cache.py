"""Django's cache on Redis, made cheap enough to count every request and move.

The stock one connects anew for each HTTP request, builds a client for each call, and takes two
round trips to add to a number. It also waits out its time limit on every call while Redis hangs.
"""

import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any

from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import Redis, RedisError, exceptions

RETRY_SECONDS = 1.0

_UNREACHABLE = (exceptions.ConnectionError, exceptions.TimeoutError)

_ADD_IF_THERE = """
if redis.call('exists', KEYS[1]) == 1 then return redis.call('incrby', KEYS[1], ARGV[1]) end
"""


class _FailFastRedis(Redis):
    """After Redis fails to respond, every command fails at once until a thread finds it back.

    Callers get the same kind of error either way, so each still decides whether to go on without.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._away = threading.Lock()

    def execute_command(self, *args: Any, **options: Any) -> Any:
        if self._away.locked():
            raise exceptions.ConnectionError("Redis is skipped until it responds again.")
        try:
            return self._send(*args, **options)
        except _UNREACHABLE:
            if self._away.acquire(blocking=False):
                threading.Thread(target=self._await_return, name="redis", daemon=True).start()
            raise

    def _send(self, *args: Any, **options: Any) -> Any:
        return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]

    def _await_return(self) -> None:
        try:
            with suppress(RedisError):  # A refusal is a response too, and keeps nobody waiting.
                while not self._responds():
                    time.sleep(RETRY_SECONDS)
        finally:
            self._away.release()

    def _responds(self) -> bool:
        """Tries a write, since during a failover Redis holds writes and still answers pings."""
        try:
            self._send("DEL", "plaza:probe")
        except _UNREACHABLE:
            return False
        return True


@cache
def _client(url: str, **options: Any) -> Redis:
    # Each request has a thread.
    return _FailFastRedis.from_url(url, max_connections=10_000, **options)


class _SharedClient(RedisCacheClient):
    def __init__(self, servers: list[str], **options: Any) -> None:
        super().__init__(servers)
        self._redis = _client(servers[0], **options)

    def get_client(self, key: Any = None, *, write: bool = False) -> Any:
        return self._redis

    def incr(self, key: Any, delta: int) -> int:
        total: Any = self._redis.eval(_ADD_IF_THERE, 1, key, delta)
        if total is None:
            raise ValueError(f"Key {key!r} not found.")
        return int(total)


class SharedRedisCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = _SharedClient
