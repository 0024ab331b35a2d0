"""Starting and ending stages, by hand or on schedule. Each kind says who plays whom."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from importlib import import_module
from typing import Protocol

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.background import do_each
from accounts.lib.errors import RequestError
from accounts.notifications import inbox
from games.models import UNFINISHED, Deal, Match, Status
from games.play import deals, writer
from games.play.match_spec import Table
from games.play.store import transaction
from leaderboards.competitions import drafts, ending, entries, fixtures, schedule
from leaderboards.competitions.access import locked, require_between_stages
from leaderboards.competitions.drafts import Pairing
from leaderboards.competitions.models import Competition, Entry, Fixture, FixtureSeat, Kind, Stage
from leaderboards.competitions.points import Standing
from leaderboards.competitions.sittings import table_numbers


@dataclass(frozen=True)
class Section:
    """One table of standings: a league's division, or the whole of an event."""

    title: str
    tier: int | None
    rows: list[tuple[Standing[int], Entry]]


class Running(Protocol):
    """What `leagues/running.py` and `events/running.py` provide."""

    def pair(self, stage: Stage, ready: list[Entry]) -> Sequence[Pairing]:
        """Pairs a stage that has just been stored. A RequestError undoes it."""

    def record(self, stage: Stage, pairings: Sequence[Pairing]) -> None:
        """Stores what the kind keeps beside fixtures, from the pairings as they are seated."""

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


def start_next(competition: Competition, due: datetime | None = None) -> Stage | None:
    """Starts the next stage. The schedule passes `due`, and gets None if that has changed."""
    catch_up(competition)
    with locked(competition) as competition:
        if due and (competition.starts_at != due or competition.paused_at):
            return None
        require_between_stages(competition)
        if competition.paused_at:
            raise RequestError(409, "paused", _("%s is paused. Resume it first.") % competition)
        now, deadline = timezone.now(), None
        if minutes := competition.stage_minutes:
            deadline = schedule.next_after(due or now, minutes, competition.time_zone, now)
        number = competition.stages.count() + 1
        stage = Stage.objects.create(competition=competition, number=number, deadline=deadline)
        fresh = running(competition).pair(stage, entries.ready(competition))
        _seat(stage, drafts.take(competition, fresh))
        competition.status, competition.starts_at = Competition.Status.PLAYING, deadline
        competition.save(update_fields=["status", "starts_at"])
        return stage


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
            ending.queue_webhooks(stage)


def sweep() -> None:
    """Whatever is due: bots for matches past their deadline, ends, and then starts."""
    now = timezone.now()
    # Plain questions first: this runs every 2 s, and nearly always finds nothing.
    deadlines = list(Stage.objects.filter(finished_at=None).values_list("deadline", flat=True))
    if any(deadline and deadline <= now for deadline in deadlines):
        do_each(writer.finish_by_bots, _overrun(now).values_list("id", flat=True)[:200])
    if deadlines:
        do_each(end_if_played, Competition.objects.filter(stages__in=_played()))
    if (
        due := Competition.objects.filter(starts_at__lte=now, paused_at=None, held_at=None)
    ).exists():
        busy = Stage.objects.filter(competition=OuterRef("pk"), finished_at=None)
        do_each(_start_on_schedule, due.filter(~Exists(busy)))


def _release_matches(stage: Stage) -> None:
    """A voided match plays on after its stage, held by no pause and holding back no result."""
    held = Match.objects.filter(Q(paused=True) | Q(sealed=True), fixture__stage=stage)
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
    return Stage.objects.filter(~Exists(left), finished_at=None)


def _seat(stage: Stage, pairings: Sequence[Pairing]) -> None:
    competition = stage.competition
    shared: dict[int, Deal] = defaultdict(partial(Deal.objects.create, game=competition.game))
    numbers = table_numbers(pairing.lineup for pairing in pairings)
    made = Fixture.objects.bulk_create(
        Fixture(
            stage=stage,
            status=Fixture.Status.BYE if pairing.bye else Fixture.Status.PLAYING,
            number=number,
            division=pairing.division,
            deal=pairing.deal,
            match=_start_match(competition, pairing, shared),
        )
        for number, pairing in zip(numbers, pairings, strict=True)
    )
    FixtureSeat.objects.bulk_create(
        FixtureSeat(fixture=fixture, seat=seat, entry=entry)
        for fixture, pairing in zip(made, pairings, strict=True)
        for seat, entry in enumerate(pairing.lineup)
    )
    running(competition).record(stage, pairings)
    paired = {e.player_id for pairing in pairings for e in pairing.lineup if e.player_id}
    url = competition.get_absolute_url()
    inbox.notify(paired, "stage", url, competition=competition.pk, number=stage.number)


def _start_match(
    competition: Competition, pairing: Pairing, shared: dict[int, Deal]
) -> Match | None:
    """A bye has no match, and nor has a table where someone has no account to play one with."""
    players = {entry: entry.player for entry in pairing.lineup if entry.player}
    if pairing.bye or len(players) < len(pairing.lineup):
        return None
    table = Table(
        competition.game,
        len(players),
        clock=competition.clock,
        league=competition.slug if competition.kind == Kind.LEAGUE else "",
        event=competition.slug if competition.kind == Kind.EVENT else "",
    )
    unrated = [player for entry, player in players.items() if not entry.accepts(competition.clock)]
    deal = None if pairing.deal is None else shared[pairing.deal]
    return writer.start_table(table, list(players.values()), deal, unrated)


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
        competition.save(update_fields=["starts_at"])
        concerned, url = entries.concerned(competition), competition.get_absolute_url()
        inbox.notify(concerned, "put_off", url, competition=competition.pk, code=why.code)
