"""A finished match's log as ready JSON, since an export has no time to read it move by move.

It names seats and no people, and no ruling changes play, so it never goes stale.
"""

from collections.abc import Sequence

import msgspec

from games.models import Match, Transcript


def write_out(match: Match) -> str:
    return msgspec.json.encode(list(match.moves.values("seat", "move", "at"))).decode()


def of(matches: Sequence[Match]) -> list[msgspec.Raw]:
    rows = Transcript.objects.filter(match__in=[match.id for match in matches])
    stored = dict(rows.values_list("match", "moves"))
    return [msgspec.Raw(stored.get(match.id) or write_out(match)) for match in matches]
