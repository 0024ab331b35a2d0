"""Changing a competition's settings, and calling it off."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import inbox
from leaderboards.competitions import entries
from leaderboards.competitions.access import locked, require_not_over
from leaderboards.competitions.models import Competition, Entry
from leaderboards.console import drafts, timing
from leaderboards.console.announcements import tell_entrants


def change(competition: Competition, **fields: Any) -> None:
    """A lower cap puts nobody out, and a new clock or schedule counts from the next stage."""
    with locked(competition) as competition:
        require_not_over(competition)
        for name, value in fields.items():
            setattr(competition, name, value)
        competition.save(update_fields=list(fields))
        if "starts_at" in fields:
            # A stage that has a deadline runs until the next one begins.
            timed = competition.stages.filter(finished_at=None, deadline__isnull=False)
            timed.update(deadline=competition.starts_at)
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
        accept = reverse("competition-join", args=[competition.kind, competition.slug])
        for entry in competition.entries.filter(state=Entry.State.INVITED):
            inbox.settle(entry.player_id, accept)
        tell_entrants(competition, "cancelled", _("%s has been cancelled.") % competition)
