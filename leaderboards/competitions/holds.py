"""Leagues and events stand still while their game, or the rules of a match, are not installed."""

from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver
from django.utils import timezone

from accounts.signals import site_starting
from games.boards.registry import BOARDS
from games.models import UNFINISHED, Match
from games.models.known_game import with_rules
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Competition, Kind


@receiver(site_starting)
def hold_or_release(**_: Any) -> None:
    waiting = Match.objects.filter(status__in=UNFINISHED, voided=False).exclude(with_rules())
    stuck = ~Q(game__in=list(BOARDS))
    for kind in Kind.values:
        stuck |= Q(kind=kind, slug__in=waiting.values(kind))
    Competition.objects.filter(stuck, held_at=None).update(held_at=timezone.now())
    for competition in list(Competition.objects.exclude(stuck).exclude(held_at=None)):
        _release(competition)


def _release(competition: Competition) -> None:
    """Puts back a running stage's deadline, and a start that was missed, by the time it waited."""
    with locked(competition) as competition:
        if not (held_at := competition.held_at):
            return
        now = timezone.now()
        span = now - held_at
        if competition.paused_at:  # Then resuming puts back the rest.
            competition.paused_at = min(now, competition.paused_at + span)
        timed = competition.stages.filter(finished_at=None, deadline__isnull=False)
        moved = timed.update(deadline=F("deadline") + span)
        if competition.starts_at and (moved or competition.starts_at <= now):
            competition.starts_at += span
        competition.held_at = None
        competition.save(update_fields=["held_at", "paused_at", "starts_at"])
