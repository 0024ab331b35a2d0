"""A restore takes the site back in time, and its clients still hold what it has forgotten."""

from django.db.models import F

from games import history
from games.change import writing
from games.models import UNFINISHED, Match

LEAP = 100_000
"""More changes than one match can have had since its backup."""


def mark_restored() -> None:
    with writing():
        history.skip_what_was_lost()
        # A page that was left open drops any view with a lower `seq` than it has seen.
        Match.objects.filter(status__in=UNFINISHED).update(changes=F("changes") + LEAP)
