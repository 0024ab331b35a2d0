"""The end of a stage, and of an event: after its last round, or sooner if too few are left.

A ruling on a knockout's last round can open it again.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from accounts.moderation import restrictions
from games.boards.registry import BOARDS
from games.models import Match
from games.signals import match_finished, result_corrected
from leaderboards.competitions import entries, schedule, webhooks
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Competition, Entry, Format, Kind
from leaderboards.competitions.notifying import notify_entrants
from leaderboards.events import knockout
from leaderboards.events.progress import Progress


def finish(competition: Competition) -> None:
    """Marks a locked competition as finished."""
    competition.status, competition.starts_at = Competition.Status.FINISHED, None
    competition.paused_at = None
    competition.save(update_fields=["status", "starts_at", "paused_at"])
    entries.close_invitations(competition)


@receiver(entries.left)
def finish_if_deserted(competition: Competition, **_more: Any) -> None:
    """Finishes a locked event in which too few are left. A league waits for newcomers."""
    if competition.kind != Kind.EVENT or competition.status != Competition.Status.PLAYING:
        return
    if competition.stages.filter(finished_at=None).exists():
        return
    # Also those who are not checked in: the organiser can fix that.
    entered = competition.entries.filter(state=Entry.State.ENTERED)
    left = list(
        entered.filter(~Q(player__is_active=False) | Q(player__in=[*_back_at(competition)]))
    )
    if not _can_go_on(competition, left):
        finish(competition)
        notify_entrants(competition, "ended_early", entries.concerned(competition))


def start_after_suspension(event: Competition, due: datetime) -> datetime | None:
    """When to retry a round that found too few: the first scheduled time with one more back."""
    ends = _back_at(event).values()
    if not (ends and event.stage_minutes and event.status == Competition.Status.PLAYING):
        return None
    # The sweep that ends suspensions needs a moment.
    back = max(min(ends), timezone.now()) + timedelta(minutes=1)
    return schedule.next_after(due, event.stage_minutes, event.time_zone, back)


def review(event: Competition) -> None:
    """Opens a knockout whose deciding match is void, and finishes one whose final counts again."""
    if event.knockout_after is None or not _misjudged(Progress(event)):
        return
    with locked(event) as fresh:
        if _misjudged(progress := Progress(fresh)):
            if fresh.over:
                _reopen(fresh)
            else:
                finish(fresh)
                webhooks.stage_finished(progress.stages[-1])
    event.refresh_from_db()


@receiver(result_corrected)
def review_after_ruling(match: Match, **_more: Any) -> None:
    if event := _knockout_of(match):
        review(event)


@receiver(match_finished)
def review_after_late_result(match: Match, **_more: Any) -> None:
    """A final that was voided and restored in play ends after its round.

    It waits for the commit, since a competition is locked before its matches.
    """
    if event := _knockout_of(match):
        transaction.on_commit(lambda: review(event), robust=True)


def _back_at(event: Competition) -> dict[int, datetime]:
    absent = event.entries.filter(state=Entry.State.ENTERED, player__is_active=False)
    return restrictions.back_at(absent.player_ids())


def _knockout_of(match: Match) -> Competition | None:
    """The match's knockout, if its round has ended. Until then, the round's end decides."""
    if not match.event:
        return None
    knockouts = Competition.objects.filter(Q(format=Format.KNOCKOUT) | Q(cut__isnull=False))
    return knockouts.filter(
        stages__fixtures__match=match, stages__finished_at__isnull=False
    ).first()


def _misjudged(progress: Progress) -> bool:
    if not progress.stages or not progress.stages[-1].finished_at or not progress.knockout_rounds:
        return False
    statuses = [sitting.status for sitting in progress.rounds[-1]]
    if progress.event.status == Competition.Status.FINISHED:
        return "voided" in statuses and not progress.complete
    return not progress.event.over and statuses in (["counted"], ["aborted"])


def _reopen(event: Competition) -> None:
    """An event on a schedule leaves a round's time for a ruling, and then goes on by itself."""
    event.status = Competition.Status.PLAYING
    if event.stage_minutes and not event.in_person:
        event.starts_at = schedule.after(timezone.now(), event.stage_minutes, event.time_zone)
    event.save(update_fields=["status", "starts_at"])
    notify_entrants(event, "reopened", entries.concerned(event))


def _can_go_on(event: Competition, left: list[Entry]) -> bool:
    if event.in_teams:
        return bool(entries.full_teams(left, event.seats))
    progress = Progress(event)
    if rounds := progress.knockout_rounds:
        return bool(knockout.field(progress.knockout_seeds, {entry.pk for entry in left}, rounds))
    return len(left) >= (1 if event.format == Format.ROUND_ROBIN else BOARDS[event.game].min_seats)
