"""Starting and ending stages, by hand or on schedule. Each kind says who plays whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib import import_module
from itertools import count
from typing import NamedTuple, Protocol

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.background import do_each
from accounts.lib.errors import RequestError
from games.models import UNFINISHED, Deal, Match, Status
from games.play import deals, writer
from games.play.store import transaction
from leaderboards.competitions import (
    absences,
    batches,
    drafts,
    ending,
    entries,
    fixtures,
    schedule,
    seating,
    versions,
    webhooks,
)
from leaderboards.competitions.access import locked, require_between_stages
from leaderboards.competitions.drafts import Pairing
from leaderboards.competitions.models import (
    Competition,
    Draw,
    Entry,
    Fixture,
    Kind,
    PendingWork,
    Stage,
    Venue,
)
from leaderboards.competitions.notifying import notify_entrants
from leaderboards.competitions.points import Standing

FRESH_PAIRINGS = 3
"""How often a start pairs again because entrants changed, before it goes on with those it has."""
_ON_ENTRIES = (PendingWork.Kind.CHECK_IN, PendingWork.Kind.INVITE)
"""The work that changes who is paired, which a start finishes first."""


@dataclass(frozen=True)
class Section:
    """One table of standings: a league's division, or the whole of an event."""

    title: str
    tier: int | None
    rows: list[tuple[Standing[int], Entry]]


class Paired(NamedTuple):
    pairings: Sequence[Pairing]
    draw: list[int] | None = None
    """For an event's first round, or the first after its cut, the field in order of seeds."""


class Running(Protocol):
    """What `leagues/running.py` and `events/running.py` provide."""

    def pair(self, competition: Competition, number: int) -> Paired:
        """The pairings of that stage from those before it, with nothing stored."""

    def conclude(self, stage: Stage) -> bool:
        """Whether the competition is finished, now that this stage is."""

    def propose(self, competition: Competition) -> Sequence[Pairing]:
        """Between stages, the next one's pairings, with nothing stored."""

    def standings(self, competition: Competition, stage: Stage | None = None) -> list[Section]:
        """The standings now, or as of that stage."""


def running(competition: Competition) -> Running:
    module: Running = import_module(f"leaderboards.{competition.kind}s.running")
    return module


def too_few(needed: int, present: int) -> RequestError:
    words = _("It takes at least %(needed)d who are ready to play, and there are %(present)d.")
    return RequestError(409, "too_few_entrants", words % {"needed": needed, "present": present})


def start_next(
    competition: Competition, due: datetime | None = None, stamp: str | None = None
) -> Stage | None:
    """Starts the next stage, and returns once every table is seated.

    The schedule passes `due`. It gets None if that has changed, and leaves seating to its sweep.
    With a `stamp`, only those pairings are started.
    """
    catch_up(competition)
    for attempt in count(1):
        if competition.pending_work.filter(kind__in=_ON_ENTRIES).exists():
            batches.run(competition)
        competition = Competition.objects.get(pk=competition.pk)
        seen, draft = versions.of(competition), drafts.stored(competition)
        number = competition.stages.count() + 1
        if not _may_start(competition, due):
            return None
        fresh, draw = running(competition).pair(competition, number)
        pairings = drafts.edited(competition, fresh) or fresh
        if stamp is not None and stamp != drafts.stamp(pairings):
            raise drafts.changed()
        planned = seating.plan(competition, pairings)
        with locked(competition) as competition:
            now = versions.of(competition)
            if attempt >= FRESH_PAIRINGS:  # A steady stream of check-ins must not hold it up.
                now = now._replace(entries=seen.entries)
            if (now, drafts.stored(competition)) == (seen, draft):
                stage = _open(competition, number, due, draw)
                seating.begin(stage, planned)
                break
    if due:
        competition.pending_work.update(due_at=timezone.now())
    else:
        batches.run(competition, seating=True)
    return stage


def _may_start(competition: Competition, due: datetime | None) -> bool:
    if due and (competition.starts_at != due or competition.paused_at):
        return False
    require_between_stages(competition)
    if competition.paused_at:
        raise RequestError(409, "paused", _("%s is paused. Resume it first.") % competition)
    return True


def _open(
    competition: Competition, number: int, due: datetime | None, draw: list[int] | None
) -> Stage:
    now, deadline = timezone.now(), None
    if (minutes := competition.stage_minutes) and competition.in_person:
        deadline = now + timedelta(minutes=minutes)  # Only a timer: nothing happens at its end.
    elif minutes:
        deadline = schedule.next_after(due or now, minutes, competition.time_zone, now)
    if draw is not None and number == 1:
        Draw.objects.create(competition=competition, entries=draw)
    elif draw is not None:
        Draw.objects.filter(competition=competition).update(cut=draw)
    if number == 1 and not competition.series_start:
        competition.count_series_from(now)
    drafts.discard(competition)
    competition.status = Competition.Status.PLAYING
    competition.starts_at = None if competition.in_person else deadline
    competition.save(update_fields=["status", "starts_at", "series_start", "repeat_due"])
    return Stage.objects.create(competition=competition, number=number, deadline=deadline)


def catch_up(competition: Competition) -> None:
    """Does now what the sweeps would within seconds, for someone who saw the last match end."""
    current = {"matches__fixture__stage__competition": competition}
    for deal in Deal.objects.filter(pk__in=deals.closed(), **current).distinct():
        writer.unseal(deal.pk)
    if _played().filter(competition=competition).exists():
        end_if_played(competition)
        competition.refresh_from_db()
    ending.review(competition)


def end_if_played(competition: Competition) -> None:
    with locked(competition) as competition:
        if stage := _played().filter(competition=competition).first():
            stage.competition, stage.finished_at = competition, timezone.now()
            stage.save(update_fields=["finished_at"])
            _release_matches(stage)
            if not competition.over and running(competition).conclude(stage):
                ending.finish(competition)
            ending.finish_if_deserted(competition)
            webhooks.stage_finished(stage)


def sweep() -> None:
    """Whatever is due: bots for matches past their deadline, ends, starts, and then batches."""
    now = timezone.now()
    # Plain questions first: this runs every 2 s, and nearly always finds nothing.
    deadlines = list(Stage.objects.filter(finished_at=None).values_list("deadline", flat=True))
    if any(deadline and deadline <= now for deadline in deadlines):
        do_each(writer.finish_by_bots, _overrun(now).values_list("id", flat=True)[:200])
    if deadlines:
        do_each(end_if_played, Competition.objects.filter(stages__in=_played()))
    # Only the organiser can see whether a room is ready.
    online = Competition.objects.filter(venue=Venue.ONLINE, paused_at=None, held_at=None)
    if (due := online.filter(starts_at__lte=now)).exists():
        busy = Stage.objects.filter(competition=OuterRef("pk"), finished_at=None)
        do_each(_start_on_schedule, due.filter(~Exists(busy)))
    batches.sweep()


def _release_matches(stage: Stage) -> None:
    """A voided match plays on after its stage, held by no pause and holding back no result."""
    paused = Q(paused=True, status=Status.PLAYING)
    held = Match.objects.filter(paused | Q(sealed=True), fixture__stage=stage)
    for match_id in list(held.order_by("id").values_list("id", flat=True)):
        with transaction.locked(match_id) as change:
            fixtures.copy_result(change.match, change.seats)
        writer.pause(match_id, False)


def _overrun(now: datetime) -> QuerySet[Match]:
    late = Stage.objects.filter(finished_at=None, deadline__lte=now, competition__paused_at=None)
    return Match.objects.filter(
        fixture__stage__in=late.filter(
            competition__status=Competition.Status.PLAYING, competition__held_at=None
        ),
        status=Status.PLAYING,
        finished_by_bots=False,
        held_at=None,
    )


def _start_on_schedule(competition: Competition) -> None:
    try:
        start_next(competition, due=competition.starts_at)
    except RequestError as error:
        _put_off(competition, error)


def _played() -> QuerySet[Stage]:
    """Nothing waits for a voided match, nor for the unsealing that such a match holds back."""
    in_play = Exists(Match.objects.filter(deal=OuterRef("match__deal"), status__in=UNFINISHED))
    pending = Q(match__status__in=UNFINISHED, match__voided=False) | Q(~in_play, match__sealed=True)
    playing = Fixture.objects.filter(stage=OuterRef("pk"), status=Fixture.Status.PLAYING)
    left = playing.filter(pending | Q(match=None))
    unseated = PendingWork.objects.filter(
        competition=OuterRef("competition"), kind=PendingWork.Kind.SEAT
    )
    return Stage.objects.filter(~Exists(left), ~Exists(unseated), finished_at=None)


def _put_off(competition: Competition, why: RequestError) -> None:
    """A league tries again at the next time on its schedule. An event waits for its organiser."""
    due, minutes = competition.starts_at, competition.stage_minutes
    with locked(competition) as competition:
        if due is None or competition.starts_at != due:
            return
        ending.finish_if_deserted(competition)
        if competition.over:
            return
        now, zone = timezone.now(), competition.time_zone
        competition.starts_at = ending.start_after_suspension(competition, due)
        if minutes and competition.kind == Kind.LEAGUE:
            competition.starts_at = schedule.next_after(due, minutes, zone, now)
            absences.lapse(competition)
        competition.save(update_fields=["starts_at"])
        notify_entrants(competition, "put_off", entries.concerned(competition), code=why.code)
