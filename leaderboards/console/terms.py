"""Changing a competition's settings, and calling it off."""

from collections.abc import Set
from datetime import datetime
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from games.clocks.pace import Clock
from leaderboards.clubs import access as clubs
from leaderboards.competitions import batches, drafts, entries, founding
from leaderboards.competitions.access import locked, require_not_over
from leaderboards.competitions.models import USUAL_ROUNDS, Competition, Draw, Format
from leaderboards.competitions.notifying import notify_entrants
from leaderboards.console import timing
from leaderboards.events import series


def change(competition: Competition, by: Player | None = None, **fields: Any) -> None:
    """A lower cap puts nobody out, and a new clock or schedule counts from the next stage."""
    if by and any(map(fields.get, ("name", "description", "rules"))):
        require_voice(by)
    if clock := fields.pop("clock", None):
        fields |= {"bank": clock.bank, "increment": clock.increment}
    if "name" in fields:
        fields["name"] = founding.read_name(fields["name"])
    with locked(competition) as competition:
        require_not_over(competition)
        former_clock = competition.clock
        if by and "club" in fields:
            _hand_to_club(competition, fields.pop("club"), by)
        fields = {name: new for name, new in fields.items() if new != getattr(competition, name)}
        for name, value in fields.items():
            setattr(competition, name, value)
        founding.check_terms(competition)
        _require_still_open(competition, fields.keys())
        competition.save(update_fields=list(fields))
        series.replan(competition, fields.keys())
        if "rated" in fields or competition.clock != former_clock:
            _ask_to_accept(competition, None if "rated" in fields else former_clock)
        if "starts_at" in fields and not competition.in_person:
            _move_deadline(competition, competition.starts_at)
        if fields.get("check_in") and competition.stages.exists():
            # Those who have been playing are evidently here.
            entries.check_all_in(competition)
        entries.fill_places(competition)
    batches.run(competition)


def settled(competition: Competition) -> set[str]:
    """The terms that can no longer change, since results rest on them."""
    if not competition.stages.exists():
        return set()
    cut_made = Draw.objects.filter(competition=competition, cut__isnull=False).exists()
    if cut_made or competition.format not in (Format.SWISS, Format.SAME_DEAL):
        return {"points", "rounds", "cut"}
    return {"points"}


def cancel(competition: Competition, by: Player | None = None, stop_series: bool = False) -> None:
    """Matches that have begun are played out, so their clocks must run."""
    with locked(competition) as competition:
        require_not_over(competition)
        if stop_series:
            series.set_repeat(competition, "")
        if competition.paused_at:
            timing.set_paused(competition, False, by)
        competition.status, competition.starts_at = Competition.Status.CANCELLED, None
        competition.save(update_fields=["status", "starts_at"])
        drafts.discard(competition)
        entries.close_invitations(competition)
        notify_entrants(competition, "cancelled")
    batches.run(competition)


def _hand_to_club(competition: Competition, slug: str | None, by: Player) -> None:
    """Only a leader takes it from its club, and it then leaves that club's circuits."""
    if (former := competition.club) and former.slug == slug:
        return
    competition.club = clubs.read_term(slug, by)
    if former:
        clubs.require_manager(former, by)
        competition.circuits.clear()
        if not competition.club:
            competition.organisers.add(by)
    if competition.club and by.pk == competition.founder_id:
        competition.organisers.remove(by)  # As if they had founded it for the club.
    competition.save(update_fields=["club"])


def _require_still_open(competition: Competition, changed: Set[str]) -> None:
    for name in sorted(changed & settled(competition)):
        raise invalid(_("%s: Results rest on this now, so it cannot be changed.") % name)
    if names := sorted(changed & {"rounds", "cut"}):
        rounds, stages = competition.rounds or USUAL_ROUNDS, competition.stages
        ended = stages.filter(number=rounds, finished_at__isnull=False).exists()
        if stages.count() > rounds or (ended and not competition.cut):
            raise invalid(_("%s: That would leave no round to play.") % names[-1])


def _ask_to_accept(competition: Competition, former: Clock | None) -> None:
    """Tells those who play unrated from now on, by `Entry.accepts`.

    `former` is the clock of its rated matches until now, if it had any.
    """

    def accepting(clock: Clock) -> Q:
        enough = Q(accepted_bank__lte=clock.bank, accepted_increment__lte=clock.increment)
        return enough & Q(accepted_rated=True)

    if competition.rated and not competition.in_teams:
        asked = competition.entries.joined().exclude(accepting(competition.clock))
        if former:
            asked = asked.filter(accepting(former))
            notify_entrants(competition, "clock_shortened", asked.player_ids())
        else:
            notify_entrants(competition, "now_rated", asked.player_ids())


def _move_deadline(competition: Competition, start: datetime | None) -> None:
    """A stage that has a deadline runs until the next one begins.

    Never sooner, or an organiser could hand rated matches to the bots at a moment that suits them.
    """
    timed = competition.stages.filter(finished_at=None, deadline__isnull=False)
    if start and timed.filter(deadline__gt=start).exists():
        words = _("starts_at: While matches are being played, their deadline can only be put back.")
        raise invalid(words)
    timed.update(deadline=start)
