"""When a stage ends and the next begins."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

_DAY = 24 * 60


def after(start: datetime, minutes: int, zone: str) -> datetime:
    """Whole days are counted on the zone's wall clock, so that 19:00 stays 19:00 all year."""
    local = start.astimezone(UTC if minutes % _DAY else ZoneInfo(zone))
    return (local + timedelta(minutes=minutes)).astimezone(UTC)


def next_after(start: datetime, minutes: int, zone: str, now: datetime) -> datetime:
    """The first time on the schedule from `start` that leaves at least half a stage after `now`."""
    stages = max(1, int((now - start) / timedelta(minutes=minutes) + 1.5))
    return after(start, stages * minutes, zone)
