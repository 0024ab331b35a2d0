"""The end of an event: after its last round, or sooner if too few are left to play another."""

from typing import Any

from django.dispatch import receiver

from accounts import inbox
from games.rules.registry import GAMES
from leaderboards.competitions import entries
from leaderboards.competitions.models import Competition, Entry, Format, Kind
from leaderboards.events import knockout
from leaderboards.events.progress import Progress


def finish(competition: Competition) -> None:
    """The competition must be locked."""
    competition.status, competition.starts_at = Competition.Status.FINISHED, None
    competition.paused_at = None
    competition.save(update_fields=["status", "starts_at", "paused_at"])
    entries.close_invitations(competition)


@receiver(entries.left)
def finish_if_deserted(competition: Competition, **_more: Any) -> None:
    """The competition must be locked. A league never is deserted: it waits for newcomers."""
    if competition.kind != Kind.EVENT or competition.status != Competition.Status.PLAYING:
        return
    if competition.stages.filter(finished_at=None).exists():
        return
    # Also those who are not checked in: the organiser can mend that.
    left = list(competition.entries.filter(state=Entry.State.ENTERED, player__is_active=True))
    if not _can_go_on(competition, left):
        finish(competition)
        concerned, url = entries.concerned(competition), competition.get_absolute_url()
        inbox.tell(concerned, "ended_early", url, competition=competition.pk)


def _can_go_on(event: Competition, left: list[Entry]) -> bool:
    if event.in_teams:
        return bool(entries.full_teams(left, event.seats))
    if event.format == Format.KNOCKOUT:
        progress = Progress(event)
        return bool(knockout.field(progress.seeds, {entry.pk for entry in left}, progress.rounds))
    return len(left) >= (1 if event.format == Format.ROUND_ROBIN else GAMES[event.game].seats[0])
