"""The tables as an organiser sees them. Pages get these, and never a match with its secrets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Case, QuerySet, When
from django.utils.translation import gettext as _

from accounts.lib import name_keys
from accounts.lib.errors import RequestError
from accounts.models import Player
from games.models import Match, Seat, Status
from leaderboards.competitions.models import Competition, Stage
from leaderboards.rulings import powers


@dataclass(frozen=True)
class Chair:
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
class Sight:
    id: str
    number: int
    chairs: list[Chair]
    playing: bool
    sealed: bool
    voided: bool
    finished: bool = False
    aborted: bool = False
    places_ruled: bool = False
    own: frozenset[int] = frozenset()
    """The seats that its reader has or had."""


def matches(stage: Stage, name: str = "") -> QuerySet[Match]:
    """Those still being played come first."""
    found = Match.objects.filter(fixture__stage=stage).prefetch_related("seats__player")
    if name:
        found = found.filter(seats__player__spelling__contains=name_keys.spelling(name)).distinct()
    return found.order_by(Case(When(status=Status.PLAYING, then=0), default=1), "fixture__id")


def sights(stage: Stage, shown: Sequence[Match]) -> list[Sight]:
    numbers = {m: n for n, m in enumerate(stage.fixtures.values_list("match", flat=True), 1)}
    return [_sight(match, numbers[match.id]) for match in shown]


def find(competition: Competition, match_id: str, reader: Player) -> tuple[Stage, Sight]:
    if not (stage := competition.stages.filter(fixtures__match=match_id).first()):
        raise RequestError(404, "not_found", _("%s has no such table.") % competition)
    match = matches(stage).get(pk=match_id)
    own = powers.own_seats(match, reader)
    sight = replace(sights(stage, [match])[0], own=own)
    if powers.shares_deal(match, reader):
        sight = replace(sight, chairs=[replace(c, may_be_handed_on=False) for c in sight.chairs])
    return stage, sight


def _sight(match: Match, number: int) -> Sight:
    playing, seats = match.status == Status.PLAYING, match.seats.all()
    awaited = match.awaiting
    chairs = [
        Chair(
            seat.number,
            seat.name,
            seat.number in awaited,
            note=_("asks for a substitute") if playing and seat.wants_substitute else "",
            may_be_handed_on=seat.may_be_handed_on,
        )
        for seat in seats
    ]
    bare = Sight(match.id, number, chairs, playing, match.sealed, match.voided)
    if match.sealed:
        return bare
    return replace(
        bare,
        chairs=[_in_full(chair, seat, match) for chair, seat in zip(chairs, seats, strict=True)],
        finished=match.status == Status.FINISHED,
        aborted=match.status == Status.ABORTED,
        places_ruled=match.places_ruled,
    )


def _in_full(chair: Chair, seat: Seat, match: Match) -> Chair:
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
