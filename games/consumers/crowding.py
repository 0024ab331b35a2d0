"""How many sockets one caller may hold on one server."""

from collections import Counter

from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError

MOST_SOCKETS = 500

_open: Counter[int | str] = Counter()


def enter(caller: int | str) -> None:
    if _open[caller] >= MOST_SOCKETS:
        words = _("You have %d sockets open, which is the most. Close one first.") % MOST_SOCKETS
        raise RequestError(429, "throttled", words, limit="sockets", retry_after=10)
    _open[caller] += 1


def leave(caller: int | str) -> None:
    _open[caller] -= 1
    if not _open[caller]:
        del _open[caller]
