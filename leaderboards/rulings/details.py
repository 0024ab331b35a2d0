"""What each action needs, read from the API, the console or the admin."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.lib.parsing import one_line, shaped
from accounts.models import Player
from leaderboards.rulings.models import Action

LONGEST_REASON = 500
MOST_SECONDS = 30 * 24 * 3600

NEEDS: dict[str, dict[str, Any]] = {
    Action.VOID: {},
    Action.RESTORE: {},
    Action.SET_PLACES: {"places": list[int]},
    Action.ADD_TIME: {"seat": int, "seconds": int},
    Action.SUBSTITUTE: {"seat": int, "player": str},
    Action.UNDO: {"ruling": int},
}


def read_reason(reason: str) -> str:
    reason = one_line(reason)
    if not 1 <= len(reason) <= LONGEST_REASON:
        raise invalid(_("reason: Say why, in at most %d characters.") % LONGEST_REASON)
    return reason


def read_details(action: str, given: dict[str, Any]) -> dict[str, Any]:
    if action not in NEEDS:
        raise invalid(_("action: Choose from %s.") % ", ".join(NEEDS))
    needs = NEEDS[action]
    require_exactly(action, needs, given)
    if isinstance(given.get("player"), Player):
        given = given | {"player": given["player"].username}
    details = {name: shaped(given[name], shape, name) for name, shape in needs.items()}
    if not 1 <= details.get("seconds", 1) <= MOST_SECONDS:
        raise invalid(_("seconds: Give from 1 to %d.") % MOST_SECONDS)
    return details


def require_exactly(action: str, needs: Collection[str], given: Collection[str]) -> None:
    if set(given) != set(needs):
        words = _("Beside a reason, “%(action)s” takes exactly: %(needs)s.")
        raise invalid(words % {"action": action, "needs": ", ".join(needs) or _("nothing")})


def require_ranking(places: list[int], seats: int) -> None:
    if len(places) != seats or any(p != 1 + sum(other < p for other in places) for p in places):
        words = _(
            "places: Give %d places, by seat and from 1. A tie skips the next, as in 1, 1, 3."
        )
        raise invalid(words % seats)
