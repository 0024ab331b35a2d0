import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from accounts.lib.errors import OUTAGES

logger = logging.getLogger(__name__)

T = TypeVar("T")


def do_each(work: Callable[[T], object], items: Iterable[T]) -> None:
    """For a sweep, where one that always fails must not hold up all those behind it."""
    for item in items:
        try:
            work(item)
        except OUTAGES:
            raise
        except Exception:
            logger.exception("%s failed for %s", work.__name__, item)
