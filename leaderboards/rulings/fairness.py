"""What an organiser may not do to a seat in a rated match, since only staff may sway ratings.

A loss that is put off for ever is a loss spared, so whatever fills a clock has a limit.
"""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from games.clocks.pace import DAY
from leaderboards.rulings.models import Ruling

MOST_DAYS = 30
MOST_SUBSTITUTES = 3


def require_time_to_give(ruling: Ruling, earlier: Sequence[Ruling]) -> None:
    if sum(each.seconds or 0 for each in _alike(ruling, earlier)) > MOST_DAYS * DAY:
        words = _("In a rated match, only staff can add more than %d days to one clock.")
        raise _staff_only(words % MOST_DAYS)


def require_seat_to_give(ruling: Ruling, earlier: Sequence[Ruling]) -> None:
    if len(_alike(ruling, earlier)) > MOST_SUBSTITUTES:
        words = _("In a rated match, only staff can give one seat more than %d substitutes.")
        raise _staff_only(words % MOST_SUBSTITUTES)


def _alike(ruling: Ruling, earlier: Sequence[Ruling]) -> list[Ruling]:
    """The like rulings on its seat. Undone ones count too, as their time may have been used."""
    kind = ruling.action, ruling.seat, False
    return [each for each in (*earlier, ruling) if (each.action, each.seat, each.by_staff) == kind]


def _staff_only(words: str) -> RequestError:
    return RequestError(403, "staff_only", words)
