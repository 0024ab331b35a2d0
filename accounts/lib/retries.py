"""When a call to another server that failed is tried again: one policy for webhooks and pushes."""

import random
import re
from datetime import timedelta

from django.utils import timezone
from django.utils.http import parse_http_date_safe

from accounts.lib.http_client import SECONDS, Response

BACK_OFF = [timedelta(minutes=minutes) for minutes in (0.1, 1, 5, 30, 120, 300, 600, 600)]
"""After each failed attempt. Together they last over a day."""

JITTER = 0.2
"""A wait is up to this share longer, so that calls which failed together do not return together."""

LONGEST_WAIT = timedelta(days=1)

CLAIM_TIMEOUT = timedelta(seconds=2 * SECONDS)
"""How long a worker has a receiver to itself. If it dies, the claim runs out."""


def next_wait(response: Response, earlier_attempts: int) -> timedelta | None:
    """How long to wait after this failure, or None to give up."""
    if (asked := retry_after(response)) is not None:
        # A receiver that keeps asking for a moment is given longer each time.
        wait = max(asked, min(timedelta(seconds=2 ** min(earlier_attempts, 20)), LONGEST_WAIT))
    elif earlier_attempts < len(BACK_OFF):
        wait = BACK_OFF[earlier_attempts]
    else:
        return None
    return wait * random.uniform(1, 1 + JITTER)


def slows_us(response: Response) -> bool:
    """Whether the wait holds for everything to that receiver, and not only for this message."""
    return response.status == 429 or retry_after(response) is not None


def retry_after(response: Response) -> timedelta | None:
    """The header gives seconds or a date."""
    text = response.headers.get("retry-after", "")
    if date := parse_http_date_safe(text):
        return min(timedelta(seconds=date - timezone.now().timestamp()), LONGEST_WAIT)
    return span(text)


def span(seconds: str) -> timedelta | None:
    """A wait that a header gives as a number."""
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", seconds):
        return None
    return timedelta(seconds=min(float(seconds), LONGEST_WAIT.total_seconds()))
