"""Rate limits, counted in the cache so that with Redis they hold across processes."""

import logging
import math
import time
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _
from redis import RedisError

from accounts.lib.client_address import Network, network_of
from accounts.lib.errors import RequestError

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limit:
    name: str
    count: int
    seconds: int
    for_address: int | None = None
    """The count for those with no account at one address, if it is not a player's."""

    def spend(self, who: object, uses: int = 1) -> None:
        """Counts the uses, and refuses them all if the window is used up."""
        if not settings.THROTTLE:
            return
        count = self.for_address if self.for_address and isinstance(who, Network) else self.count
        key, wait = self._window(who)
        if self._tally(key, uses) > count:
            if uses > 1:
                self._tally(key, -uses)  # Fewer may still fit.
            words = _("Too fast: the limit is %(count)d in %(seconds)d s. Wait %(wait)d s.")
            detail = words % {"count": count, "seconds": self.seconds, "wait": wait}
            raise RequestError(429, "throttled", detail, limit=self.name, retry_after=wait)

    def add(self, who: object, uses: int) -> int:
        """Counts the uses, or takes them off, and refuses none. Returns the window's total."""
        return self._tally(self._window(who)[0], uses) if settings.THROTTLE else 0

    def used(self, who: object) -> int:
        return self.add(who, 0)

    def _window(self, who: object) -> tuple[str, int]:
        """Its key in the cache, and the seconds that it has left."""
        window, elapsed = divmod(time.time(), self.seconds)
        return f"limit:{self.name}:{who}:{window:.0f}", math.ceil(self.seconds - elapsed)

    def _tally(self, key: str, uses: int) -> int:
        try:
            try:
                return cache.incr(key, uses)
            except ValueError:
                return uses if cache.add(key, uses, self.seconds + 1) else cache.incr(key, uses)
        except RedisError as error:
            # Play goes on without Redis, unlimited for the while.
            logger.warning("Rate limits are not counted: %s", error)
            return 0


class BatchedLimit(Limit):
    """A process takes a hundredth of the window's uses at once, so most cost no trip to Redis.

    Each use has its number, so no more than `count` pass, however many processes share them.
    """

    def _tally(self, key: str, uses: int) -> int:
        if uses != 1:
            return super()._tally(key, uses)
        numbers, batch = _unused_numbers(key), max(1, self.count // 100)
        try:
            return numbers.pop()
        except IndexError:
            last = super()._tally(key, batch)
            first = last - batch + 1
            numbers.extend(range(last, first, -1))
            return first


@lru_cache(maxsize=4096)
def _unused_numbers(key: str) -> list[int]:
    return []


ANONYMOUS_REQUESTS = BatchedLimit("anonymous_requests", 6000, 60)
PLAYER_REQUESTS = BatchedLimit("requests", 3000, 60)


def spend_request(player: int | None, address: str) -> None:
    """One API request, socket or socket message."""
    if player is None:
        ANONYMOUS_REQUESTS.spend(network_of(address))
    else:
        PLAYER_REQUESTS.spend(player)


SOCKET_BURST = 100
SOCKET_RATE = 2


class Allowance:
    """How much one socket may send of what no other limit counts. It is kept in memory."""

    __slots__ = ("left", "since")

    def __init__(self) -> None:
        self.left, self.since = float(SOCKET_BURST), monotonic()

    def covers(self, cost: float = 1) -> bool:
        """Spends it, and says whether there was that much."""
        now = monotonic()
        self.left = min(SOCKET_BURST, self.left + (now - self.since) * SOCKET_RATE) - cost
        self.since = now
        return self.left >= 0 or not settings.THROTTLE
