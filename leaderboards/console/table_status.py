"""The tables as an organiser sees them. Pages get these, and never a match with its secrets."""

import re
from dataclasses import dataclass, replace

from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.lib.name_keys import spelling
from accounts.models import Player
from games.models import Match, Seat, Status
from leaderboards.competitions.models import Competition, Fixture, Stage
from leaderboards.in_person.tables import RealTable
from leaderboards.rulings import powers

IN_PLAY = Q(match__status=Status.PLAYING) | Q(match=None, status=Fixture.Status.PLAYING)


@dataclass(frozen=True)
class SeatStatus:
    number: int
    name: str
    awaited: bool
    seconds: int | None = None
    running: bool = False
    note: str = ""
    place: int | None = None
    score: int | None = None
    may_be_handed_on: bool = False

    @property
    def clock(self) -> str:
        hours, rest = divmod(self.seconds or 0, 3600)
        if hours >= 24:
            return _("%(days)d d %(hours)d h") % {"days": hours // 24, "hours": hours % 24}
        if hours:
            return _("%(hours)d h %(minutes)d min") % {"hours": hours, "minutes": rest // 60}
        return f"{rest // 60}:{rest % 60:02}"


@dataclass(frozen=True)
class TableStatus:
    id: str | None
    """That of its match, if it has one."""
    number: int | None
    chairs: list[SeatStatus]
    playing: bool
    sealed: bool
    voided: bool
    finished: bool = False
    aborted: bool = False
    places_ruled: bool = False
    reported: bool = False
    disputed: bool = False
    own: frozenset[int] = frozenset()
    """The seats that its reader has or had."""


def tables(stage: Stage, name: str = "") -> QuerySet[Fixture]:
    """The stage's tables, or those of a name. Those still being played come first."""
    found = stage.fixtures.exclude(status=Fixture.Status.BYE)
    if name:
        seated = Q(match__seats__player__spelling__contains=spelling(name))
        entered = Q(seats__entry__player__spelling__contains=spelling(name))
        entered |= Q(seats__entry__entered_as__iregex=re.escape(name))
        found = found.filter(pk__in=found.filter(seated | entered).values("pk"))
    found = found.prefetch_related("match__seats__player", "seats__entry__player")
    if stage.competition.in_person:
        found = found.prefetch_related("reports")
    return found.order_by(Case(When(IN_PLAY, then=0), default=1), "id")


def sight(fixture: Fixture) -> TableStatus:
    if fixture.match:
        return _of_match(fixture.match, fixture.number)
    chairs = [
        SeatStatus(seat.seat, seat.entry.name, False, place=seat.place, score=seat.score)
        for seat in fixture.seats.all()
    ]
    return TableStatus(
        None,
        fixture.number,
        chairs,
        playing=fixture.status == Fixture.Status.PLAYING,
        sealed=False,
        voided=fixture.status == Fixture.Status.VOIDED,
        finished=fixture.status == Fixture.Status.COUNTED,
        aborted=fixture.status == Fixture.Status.ABORTED,
        places_ruled=fixture.places_ruled,
    )


def real_sight(fixture: Fixture) -> TableStatus:
    status = RealTable(fixture).status
    return replace(sight(fixture), reported=status == "reported", disputed=status == "disputed")


def find(competition: Competition, match_id: str, reader: Player) -> tuple[Stage, TableStatus]:
    own_matches = Match.objects.filter(fixture__stage__competition=competition, pk=match_id)
    found = own_matches.select_related("fixture__stage").prefetch_related("seats__player")
    if not (match := found.first()):
        raise RequestError(404, "not_found", _("%s has no such table.") % competition)
    seen = replace(_of_match(match, match.fixture.number), own=powers.own_seats(match, reader))
    if powers.shares_deal(match, reader):
        seen = replace(seen, chairs=[replace(c, may_be_handed_on=False) for c in seen.chairs])
    return match.fixture.stage, seen


def _of_match(match: Match, number: int | None) -> TableStatus:
    playing, seats = match.status == Status.PLAYING, match.seats.all()
    awaited = match.awaiting
    chairs = [
        SeatStatus(
            seat.number,
            seat.name,
            seat.number in awaited,
            note=_("asks for a substitute") if playing and seat.wants_substitute else "",
            may_be_handed_on=seat.may_be_handed_on,
        )
        for seat in seats
    ]
    bare = TableStatus(match.id, number, chairs, playing, match.sealed, match.voided)
    if match.sealed:
        return bare
    return replace(
        bare,
        chairs=[_in_full(chair, seat, match) for chair, seat in zip(chairs, seats, strict=True)],
        finished=match.status == Status.FINISHED,
        aborted=match.status == Status.ABORTED,
        places_ruled=match.places_ruled,
    )


def _in_full(chair: SeatStatus, seat: Seat, match: Match) -> SeatStatus:
    notes = {
        "timeout": _("ran out of time"),
        "resigned": _("resigned"),
        "withdrawn": _("was withdrawn"),
    }
    note = notes.get(seat.forfeit, chair.note or (_("on holiday") if seat.away_until else ""))
    chair = replace(chair, note=note, place=seat.place, score=seat.score)
    if match.status != Status.PLAYING or seat.played_by:
        return chair
    left = int(seat.remaining(match.site_time))
    return replace(chair, seconds=left, running=seat.running_since is not None)
