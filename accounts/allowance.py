"""How much one socket may send of what no other limit counts. It is kept in memory."""

import time

from django.conf import settings

AT_ONCE = 100
A_SECOND = 2


class Allowance:
    __slots__ = ("left", "since")

    def __init__(self) -> None:
        self.left, self.since = float(AT_ONCE), time.monotonic()

    def covers(self, cost: float = 1) -> bool:
        """Spends it, and says whether there was that much."""
        now = time.monotonic()
        self.left = min(AT_ONCE, self.left + (now - self.since) * A_SECOND) - cost
        self.since = now
        return self.left >= 0 or not settings.THROTTLE
