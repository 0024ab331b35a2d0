"""Changing a competition's settings, and calling it off."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from accounts.refusal import invalid
from leaderboards.competitions import entries, founding
from leaderboards.competitions.access import locked, require_not_over
from leaderboards.competitions.models import Competition, Entry
from leaderboards.console import drafts, timing
from leaderboards.console.announcements import tell_entrants


def change(competition: Competition, **fields: Any) -> None:
    """A lower cap puts nobody out, and a new clock or schedule counts from the next stage."""
    with locked(competition) as competition:
        require_not_over(competition)
        if "name" in fields:
            fields["name"] = founding.read_name(fields["name"])
        for name, value in fields.items():
            setattr(competition, name, value)
        competition.save(update_fields=list(fields))
        if "starts_at" in fields:
            _move_deadline(competition, competition.starts_at)
        if fields.get("check_in") and competition.stages.exists():
            # Those who have been playing are evidently here.
            competition.entries.filter(state=Entry.State.ENTERED).update(checked_in=True)
        entries.fill_places(competition)


def cancel(competition: Competition) -> None:
    """Matches that have begun are played out, so their clocks must run."""
    with locked(competition) as competition:
        require_not_over(competition)
        if competition.paused_at:
            timing.set_paused(competition, False)
        competition.status, competition.starts_at = Competition.Status.CANCELLED, None
        competition.save(update_fields=["status", "starts_at"])
        drafts.discard(competition)
        entries.close_invitations(competition)
        tell_entrants(competition, "cancelled")


def _move_deadline(competition: Competition, start: datetime | None) -> None:
    """A stage that has a deadline runs until the next one begins.

    Never sooner, or an organiser could hand rated matches to the bots at a moment that suits them.
    """
    timed = competition.stages.filter(finished_at=None, deadline__isnull=False)
    if start and timed.filter(deadline__gt=start).exists():
        raise invalid(_("While matches are being played, their deadline can only be put back."))
    timed.update(deadline=start)
