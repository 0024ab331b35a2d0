"""Keeping the totals in step with the public history.

Both signals come while the head of the history is locked, so no two updates overlap.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from games.boards.registry import BOARDS
from games.models import Match, Seat
from games.signals import match_finished, result_corrected
from leaderboards.profiles.models import Totals


@receiver(match_finished)
def count_match(match: Match, **_: Any) -> None:
    if not match.voided:
        _count(match, list(match.seats.all()), 1)


@receiver(result_corrected)
def count_again(match: Match, was_voided: bool, former_seats: Sequence[Seat], **_: Any) -> None:
    if not was_voided:
        _count(match, former_seats, -1)
    count_match(match)


def _count(match: Match, seats: Sequence[Seat], sign: int) -> None:
    """Built-in bots are left out, or the site's mean would mostly be theirs."""
    if match.private:
        return
    categories = BOARDS[match.game].categories
    people = [seat for seat in seats if seat.player_id]
    whose = Q(player__in=[seat.player_id for seat in people]) | Q(player=None)
    rows = {row.player_id: row for row in Totals.objects.filter(whose, game=match.game)}
    for seat in people:
        breakdown: Any = seat.breakdown
        points = categories.read(breakdown)
        place = breakdown["title"] if categories.titles else str(seat.place)
        for player in (seat.player_id, None):
            row = rows.setdefault(player, Totals(player_id=player, game=match.game))
            row.seats += sign
            row.places[place] = row.places.get(place, 0) + sign
            for category, amount in points.items():
                row.points[category] = row.points.get(category, 0) + sign * amount
    for row in rows.values():
        row.save()
