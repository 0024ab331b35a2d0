"""Notices for a whole competition, a batch at a time."""

from collections.abc import Iterable
from typing import Any

from accounts.notifications import inbox
from leaderboards.competitions import batches
from leaderboards.competitions.models import Competition, PendingWork


def notify_entrants(
    competition: Competition, kind: str, players: Iterable[int] | None = None, /, **facts: Any
) -> None:
    """Notifies those players of a locked competition, or else all who have joined.

    Someone who is only invited has not agreed to that.
    """
    players = competition.entries.joined().player_ids() if players is None else list(players)
    batches.begin(competition, PendingWork.Kind.NOTIFY, players, notice=kind, facts=facts)


@batches.handles(PendingWork.Kind.NOTIFY, size=100)
def _notify(
    competition: Competition, players: list[int], notice: str, facts: dict[str, Any]
) -> None:
    url = competition.get_absolute_url()
    inbox.notify(players, notice, url, competition=competition.pk, **facts)
