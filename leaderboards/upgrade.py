"""Recomputes the figures made from results, after a release has changed their rules.

A migration sees only the tables of its own day, so it just leaves a `PendingRecount`. The work is
done here with today's code. Each part can be repeated and the note goes last, so an upgrade that is
killed is finished by the next start.
"""

import logging
from typing import Any

from django.dispatch import receiver

from accounts.signals import schema_ready
from games.models import Deal
from games.play.store.transaction import writing
from games.signals import game_returned
from leaderboards.daily.teams import rank_day
from leaderboards.profiles import totals
from leaderboards.ratings.models import PendingRecount
from leaderboards.ratings.rebuild import rebuild

logger = logging.getLogger(__name__)


@receiver(schema_ready)
def recount_if_pending(**_: Any) -> None:
    notes = PendingRecount.objects.filter(game="")  # Those of rulings must not hold up a start.
    if not notes.exists():
        return
    logger.info("Upgrading: recomputing ratings, daily rankings and profiles from results.")
    corrected = sum(1 for _difference in rebuild(write=True, pause=False))
    for deal in Deal.objects.filter(day__isnull=False, sealed=False).order_by("day"):
        with writing():
            rank_day(deal)
    totals.recount()
    notes.delete()
    logger.info("Upgraded, with %d corrections to ratings.", corrected)


@receiver(game_returned)
def recount_game(game: str, **_: Any) -> None:
    """Makes up for whatever was skipped while it was uninstalled."""
    logger.info("Recomputing the ratings and profiles of %s, which is installed again.", game)
    list(rebuild(write=True, pause=False, game=game))
    totals.recount([game])
