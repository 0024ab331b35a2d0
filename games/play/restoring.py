"""A restore takes the site back in time, and its clients still hold what it has forgotten."""

from collections.abc import Collection

from django.db.models import F
from django.utils import timezone

from accounts.notifications import inbox
from games.history import feed
from games.models import UNFINISHED, Deal, Match, Status
from games.play.results import finish
from games.play.store.transaction import writing

LEAP = 100_000
"""More changes than one match can have had since its backup."""


def mark_restored(
    untouched_matches: Collection[str] = (), untouched_deals: Collection[int] = ()
) -> list[str]:
    """Gives what the operator should know. Any seed may be out, but of those named."""
    with writing():
        feed.skip_what_was_lost()
        # A page that was left open drops any view with a lower `seq` than it has seen.
        Match.objects.filter(status__in=UNFINISHED).update(changes=F("changes") + LEAP)
        unrated = _unrate(untouched_matches, untouched_deals)
        closed = _close_daily_deals(untouched_deals)
    notes = {
        "Matches that go on unrated, since their seeds may be out": unrated,
        "Daily deals that are closed, with their unfinished tries void": closed,
    }
    return [f"{words}: {count}." for words, count in notes.items() if count]


def _unrate(untouched_matches: Collection[str], untouched_deals: Collection[int]) -> int:
    """One that only waits for its score was played before its seed could be out."""
    ahead = Match.objects.filter(status__in=(Status.OPEN, Status.PLAYING), rated=True)
    exposed = [
        match
        for match in ahead.only("game", "deal")
        if match.pk not in untouched_matches
        or (match.deal_id and match.deal_id not in untouched_deals)
    ]
    for match in exposed:
        Match.objects.filter(pk=match.pk).update(rated=False)
        seats = match.seats.filter(player__isnull=False, player__deleted_at=None)
        players = seats.values_list("player", flat=True)
        inbox.notify(players, "restored_unrated", match.get_absolute_url(), game=match.game)
    return len(exposed)


def _close_daily_deals(untouched: Collection[int]) -> int:
    """Or those whose tries were lost would play again, knowing the deal."""
    deals = list(Deal.objects.filter(sealed=True, day__isnull=False).exclude(pk__in=untouched))
    for deal in deals:
        if deal.closes_at and deal.closes_at > timezone.now():
            for match in list(deal.matches.filter(status=Status.SCORING)):
                finish(match.id)
            deal.closes_at = timezone.now()
            deal.save(update_fields=["closes_at"])
        # Unfinished at the close, they would earn 0, though they may have been finished in time.
        deal.matches.filter(status__in=(Status.PLAYING, Status.SCORING)).update(voided=True)
    return len(deals)
