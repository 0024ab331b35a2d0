"""Django's cache on Redis, made cheap enough to count every request and move.

The stock one connects anew for each HTTP request, builds a client for each call, and takes two
round trips to add to a number.
"""

from functools import cache
from typing import Any

from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import Redis

_ADD_IF_THERE = """
if redis.call('exists', KEYS[1]) == 1 then return redis.call('incrby', KEYS[1], ARGV[1]) end
"""


@cache
def _client(url: str, **options: Any) -> Redis:
    return Redis.from_url(url, max_connections=10_000, **options)  # Each request has a thread.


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
