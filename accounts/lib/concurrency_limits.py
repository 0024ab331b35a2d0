"""Limits on how many of a thing run at once. A place runs out, so a dead process keeps none."""

import secrets
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _
from redis import RedisError

from accounts.lib.errors import RequestError

# Short at first, since a request that is dropped before its response begins releases nothing.
FIRST_SECONDS = 10
RENEWED_SECONDS = 120


class Lease:
    """One with no key is for when nothing is counted."""

    def __init__(self, key: str = "") -> None:
        self.key, self.holder = key, secrets.token_hex(8)

    def renew(self) -> bool:
        """False if it ran out and somebody else has the place."""
        with suppress(RedisError):
            if self.key:
                if cache.get_or_set(self.key, self.holder, RENEWED_SECONDS) != self.holder:
                    return False
                cache.touch(self.key, RENEWED_SECONDS)
        return True

    def release(self) -> None:
        with suppress(RedisError):
            if self.key and cache.get(self.key) == self.holder:
                cache.delete(self.key)


@dataclass(frozen=True)
class AtOnce:
    name: str
    count: int

    def take(self, who: object) -> Lease:
        if not settings.THROTTLE:
            return Lease()
        try:
            for place in range(self.count):
                lease = Lease(f"lease:{self.name}:{who}:{place}")
                if cache.add(lease.key, lease.holder, FIRST_SECONDS):
                    return lease
        except RedisError:
            return Lease()
        words = _("Too many at once: the limit is %d. Wait for one to end.") % self.count
        raise RequestError(429, "throttled", words, limit=self.name, retry_after=FIRST_SECONDS)
