"""What a returning player saw last, so that their page can show what has happened since."""

from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone

from games.models import Match, Seat, Status
from games.rules import replay

AWAY_AFTER = timedelta(minutes=2)
"""In a match that is not played over days, a shorter absence is only a reload."""


def last_seen(match: Match, seat: Seat) -> dict[str, Any] | None:
    """The seat's `view` straight after its last move, and who was `awaiting` then.

    Whether there is one rests on no other seat's moves, since some of those are secret.
    """
    if match.status != Status.PLAYING or seat.stand_in:
        return None
    last = match.moves.filter(seat=seat.number, turn__isnull=False).last()
    since = last.at if last else match.started_at or match.created_at
    if not match.over_days and timezone.now() - since < AWAY_AFTER:
        return None
    log = match.moves.filter(pk__lte=last.pk).values_list("seat", "move") if last else []
    rules, seed = match.rules, bytes.fromhex(match.seed)
    state, _forfeited = replay.replay(rules, seed, match.seat_count, match.options, log)
    view = msgspec.to_builtins(rules.view(state, seat.number))
    return {"view": view, "awaiting": rules.awaiting(state)}
