from contextlib import suppress

import pytest
import redis

from config.server.redis_cache import SharedRedisCache
from tests.support.services import Redis
from tests.support.waiting import until


def test_requests_share_a_connection_that_outlives_a_restart():
    with Redis() as server, redis.Redis.from_url(server.url) as watcher:

        def of_a_request():
            return SharedRedisCache(server.url, {"OPTIONS": {"socket_timeout": 30}})

        assert of_a_request().add("uses", 1, 600)
        connections = watcher.info()["total_connections_received"]
        assert [of_a_request().incr("uses", by) for by in (2, -3, 1)] == [3, 0, 1]
        assert watcher.info()["total_connections_received"] == connections
        assert watcher.ttl(":1:uses") > 0

        server.stop()
        server.start()
        with pytest.raises(ValueError, match="not found"):
            of_a_request().incr("uses")
        assert watcher.keys() == []


def test_only_the_first_call_waits_for_a_redis_that_hangs():
    with Redis() as server, redis.Redis.from_url(server.url) as operator:
        cache = SharedRedisCache(server.url, {"OPTIONS": {"socket_timeout": 0.5}})

        def uses():
            with suppress(redis.RedisError):
                return cache.get("uses")

        cache.set("uses", 7)
        operator.client_pause(600_000, all=False)  # Writes hang, as in a failover.
        with pytest.raises(redis.TimeoutError):
            cache.incr("uses")
        for call in (cache.incr, cache.get, cache.delete):
            with pytest.raises(redis.ConnectionError, match="skipped"):
                call("uses")
        operator.client_unpause()
        assert until(uses) == 7


def test_a_refused_command_does_not_stop_the_next():
    with Redis() as server:
        cache = SharedRedisCache(server.url, {"OPTIONS": {"socket_timeout": 30}})
        cache.set("name", "ada")
        with pytest.raises(redis.ResponseError):
            cache.incr("name")
        assert cache.get("name") == "ada"
