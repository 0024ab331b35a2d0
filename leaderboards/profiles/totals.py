"""Keeping the totals in step with the public history.

Both signals come while the head of the history is locked, so no two updates overlap.
Only a game can read its breakdowns, so an uninstalled one's totals stand still until it returns.
"""

from collections.abc import Collection, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import Prefetch, Q
from django.dispatch import receiver

from games.boards.registry import BOARDS
from games.history import feed
from games.models import Match, Seat
from games.play import forfeits
from games.play.store.transaction import writing
from games.signals import match_finished, result_corrected
from leaderboards.profiles.models import Totals

NO_TITLE = "none"
SEATS_AT_ONCE = 500


@receiver(match_finished)
def count_match(match: Match, **_: Any) -> None:
    if not match.voided:
        _count(match, list(match.seats.all()), 1)


@receiver(result_corrected)
def count_again(match: Match, was_voided: bool, former_seats: Sequence[Seat], **_: Any) -> None:
    if not was_voided:
        _count(match, former_seats, -1)
    count_match(match)


def recount(games: Collection[str] = BOARDS) -> None:
    """Rebuilds these games' totals from the public history, one player at a time."""
    with writing():
        feed.hold()
        Totals.objects.filter(game__in=list(games)).delete()
        for game in games:
            _recount(game)


def _recount(game: str) -> None:
    matches = feed.public().filter(game=game, voided=False)
    tables = Match.objects.only("game").prefetch_related(
        Prefetch("seats", Seat.objects.only("match", "forfeit", "stand_in"))
    )
    seats = Seat.objects.filter(match__in=matches, player__isnull=False).order_by("player_id")
    stream = seats.prefetch_related(Prefetch("match", tables)).iterator(SEATS_AT_ONCE)
    site = Totals(game=game)
    for player, held in groupby(stream, attrgetter("player_id")):
        own = Totals(player_id=player, game=game)
        for seat in held:
            for row in (own, site):
                _add(row, seat, list(seat.match.seats.all()), 1)
        own.save()
    if site.matches:
        site.save()


def _count(match: Match, seats: Sequence[Seat], sign: int) -> None:
    """Built-in bots are left out, or the site's mean would mostly be theirs."""
    if match.private or match.game not in BOARDS:
        return
    people = [seat for seat in seats if seat.player_id]
    whose = Q(player__in=[seat.player_id for seat in people]) | Q(player=None)
    rows = {row.player_id: row for row in Totals.objects.filter(whose, game=match.game)}
    for seat in people:
        for player in (seat.player_id, None):
            row = rows.setdefault(player, Totals(player_id=player, game=match.game))
            _add(row, seat, seats, sign)
    for row in rows.values():
        row.save()


def _add(row: Totals, seat: Seat, seats: Sequence[Seat], sign: int) -> None:
    categories = BOARDS[row.game].categories
    breakdown: Any = seat.breakdown
    earned = not forfeits.bot_finished(row.game, seat, seats)
    if categories.titles:
        place = breakdown["title"] if earned else NO_TITLE
    else:
        # Where everyone left, the last to go is placed first, but has won nothing.
        place = str(len(seats) if seat.forfeit and seat.place == 1 else seat.place)
    row.places[place] = row.places.get(place, 0) + sign
    if earned:
        row.seats += sign
        for category, amount in categories.read(breakdown).items():
            row.points[category] = row.points.get(category, 0) + sign * amount
