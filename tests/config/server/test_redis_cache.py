import pytest
import redis

from config.server.redis_cache import SharedRedisCache
from tests.support.services import Redis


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
