"""Changing a competition's settings, and calling it off."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.models import Player
from games.clocks.pace import Clock
from leaderboards.competitions import batches, drafts, entries, founding
from leaderboards.competitions.access import locked, require_not_over
from leaderboards.competitions.models import Competition, Entry
from leaderboards.competitions.notifying import notify_entrants
from leaderboards.console import timing


def change(competition: Competition, **fields: Any) -> None:
    """A lower cap puts nobody out, and a new clock or schedule counts from the next stage."""
    with locked(competition) as competition:
        require_not_over(competition)
        if "name" in fields:
            fields["name"] = founding.read_name(fields["name"])
        former_clock = competition.clock
        for name, value in fields.items():
            setattr(competition, name, value)
        competition.save(update_fields=list(fields))
        if competition.clock != former_clock:
            _ask_to_accept_clock(competition, former_clock)
        if "starts_at" in fields and not competition.in_person:
            _move_deadline(competition, competition.starts_at)
        if fields.get("check_in") and competition.stages.exists():
            # Those who have been playing are evidently here.
            competition.entries.filter(state=Entry.State.ENTERED).update(checked_in=True)
        entries.fill_places(competition)
    batches.run(competition)


def cancel(competition: Competition, by: Player | None = None) -> None:
    """Matches that have begun are played out, so their clocks must run."""
    with locked(competition) as competition:
        require_not_over(competition)
        if competition.paused_at:
            timing.set_paused(competition, False, by)
        competition.status, competition.starts_at = Competition.Status.CANCELLED, None
        competition.save(update_fields=["status", "starts_at"])
        drafts.discard(competition)
        entries.close_invitations(competition)
        notify_entrants(competition, "cancelled")
    batches.run(competition)


def _ask_to_accept_clock(competition: Competition, former: Clock) -> None:
    """Each entry keeps the clock that it joined under, and is unrated under any shorter one."""
    joined = competition.entries.joined()
    joined.filter(accepted_bank=None).update(
        accepted_bank=former.bank, accepted_increment=former.increment
    )
    if not competition.in_teams:
        shortened = (e for e in joined if e.accepts(former) > e.accepts(competition.clock))
        asked = [entry.player_id for entry in shortened if entry.player_id]
        notify_entrants(competition, "clock_shortened", asked)


def _move_deadline(competition: Competition, start: datetime | None) -> None:
    """A stage that has a deadline runs until the next one begins.

    Never sooner, or an organiser could hand rated matches to the bots at a moment that suits them.
    """
    timed = competition.stages.filter(finished_at=None, deadline__isnull=False)
    if start and timed.filter(deadline__gt=start).exists():
        raise invalid(_("While matches are being played, their deadline can only be put back."))
    timed.update(deadline=start)
