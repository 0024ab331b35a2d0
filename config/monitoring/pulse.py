"""Whether beat's tasks reach a worker. On a quiet site no late work would show that they do not."""

import time
from contextlib import suppress

from django.core.cache import cache
from redis import RedisError

SECONDS = 60

_KEY = "pulse"
_STARTED = time.monotonic()


def note() -> None:
    with suppress(RedisError):
        cache.set(_KEY, True, SECONDS)


def has_stopped() -> bool:
    """A server that has just started cannot tell yet. It raises RedisError if Redis is away."""
    return not cache.get(_KEY) and time.monotonic() - _STARTED > SECONDS
