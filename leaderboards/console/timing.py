"""Pausing, resuming and extra time. Each moves the clocks and the schedule together.

The schedule moves at once, and the matches follow in batches.
"""

from contextlib import suppress
from datetime import timedelta

from django.db.models import F, QuerySet, Value
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.background import do_each
from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from games.models import Match, Seat, Status
from games.models.known_game import game_unavailable
from games.play import writer
from leaderboards.competitions import batches
from leaderboards.competitions.access import locked, require_not_over, require_seated
from leaderboards.competitions.models import Competition, PendingWork, Stage
from leaderboards.competitions.notifying import notify_entrants
from leaderboards.console.announcements import ANNOUNCEMENTS
from leaderboards.rulings import issuing, powers
from leaderboards.rulings.details import read_details, read_reason
from leaderboards.rulings.models import Action

MOST_CLOCKS = 500
MOST_PAUSED = timedelta(days=30)
"""For each stage. A loss that could be put off for ever would never be rated."""


def pause(competition: Competition, by: Player | None = None) -> None:
    with locked(competition) as competition:
        require_not_over(competition)
        if not competition.paused_at:
            if competition.stages.filter(finished_at=None, paused_for__gte=MOST_PAUSED).exists():
                words = _("%(name)s has been paused for %(days)d days, and must now play on.")
                spent = words % {"name": competition, "days": MOST_PAUSED.days}
                raise RequestError(409, "paused_too_long", spent)
            ANNOUNCEMENTS.spend(competition.pk)
            set_paused(competition, True, by)
            notify_entrants(competition, "paused")
    batches.run(competition)


def resume(competition: Competition, by: Player | None = None) -> None:
    """Entrants are notified first, and then their clocks run."""
    with locked(competition) as competition:
        if competition.paused_at:
            notify_entrants(competition, "resumed")
            end_pause(competition, by)
    batches.run(competition)


def end_pause(competition: Competition, by: Player | None) -> None:
    """The competition must be locked, and paused."""
    assert competition.paused_at
    # Time on hold is put back when the hold ends.
    span = max(timedelta(), (competition.held_at or timezone.now()) - competition.paused_at)
    competition.stages.filter(finished_at=None).update(paused_for=F("paused_for") + span)
    _put_back(competition, span)
    set_paused(competition, False, by)


def end_pauses() -> None:
    """Resumes each competition whose running stage has had all the pause that it may."""
    paused = Stage.objects.filter(finished_at=None, competition__paused_at__isnull=False)
    latest = timezone.now() - MOST_PAUSED
    spent = paused.filter(competition__paused_at__lte=Value(latest) + F("paused_for"))
    do_each(resume, Competition.objects.filter(stages__in=spent, held_at=None))


def set_paused(competition: Competition, paused: bool, by: Player | None) -> None:
    """The competition must be locked."""
    now, since = timezone.now(), competition.paused_at
    deciders = [competition.paused_by_id, by.pk if by else None]
    competition.paused_at, competition.paused_by = (now, by) if paused else (None, None)
    competition.save(update_fields=["paused_at", "paused_by"])
    matches = list(_in_play(competition).values_list("id", flat=True))
    seconds = (now - since).total_seconds() if since else 0
    facts = {"paused": paused, "seconds": seconds, "deciders": deciders}
    batches.begin(competition, PendingWork.Kind.PAUSE, matches, **facts)


@batches.handles(PendingWork.Kind.PAUSE, size=8)
def _pause_matches(
    competition: Competition,
    matches: list[str],
    paused: bool,
    seconds: float,
    deciders: list[int | None],
) -> None:
    changing = _in_play(competition).filter(pk__in=matches, paused=not paused)
    for match_id in list(changing.values_list("id", flat=True)):
        if not paused:
            writer.excuse_absence(match_id, seconds, but=deciders)
        writer.pause(match_id, paused)


def extend(competition: Competition, by: Player, seconds: int, reason: str = "") -> None:
    """A ruling for each seat that someone else plays, so that each is public and can be undone.

    Whatever would refuse one of them is checked first, so that all get the time or none.
    """
    require_voice(by)
    read_details(Action.ADD_TIME, {"seat": 0, "seconds": seconds})
    if competition.in_person:
        _extend_timer(competition, timedelta(seconds=seconds))
        return
    reason = read_reason(reason)
    with locked(competition) as competition:
        require_seated(competition)
        matches = _in_play(competition).filter(finished_by_bots=False)
        people = Seat.objects.filter(match__in=matches, stand_in=False).order_by("match", "number")
        seats = list(people.exclude(player=by).values_list("match", "number")[: MOST_CLOCKS + 1])
        if not seats:
            raise RequestError(409, "not_playing", _("Nobody else is playing just now."))
        if len(seats) > MOST_CLOCKS:
            words = _("At most %d clocks can be given time at once. A pause stops them all.")
            raise invalid(words % MOST_CLOCKS)
        if competition.held_at:
            raise game_unavailable()
        powers.require_time_for_all(seats, by, seconds)
        issuing.RULINGS.spend(by.pk, len(seats))
        _put_back(competition, timedelta(seconds=seconds))
        facts = {"by": by.pk, "seconds": seconds, "reason": reason}
        batches.begin(competition, PendingWork.Kind.EXTEND, seats, **facts)
    batches.run(competition)


def _extend_timer(competition: Competition, span: timedelta) -> None:
    """A room has one timer. If it has run out, or there is none, the time counts from now."""
    with locked(competition) as competition:
        require_not_over(competition)
        if not (stage := competition.stages.filter(finished_at=None).first()):
            raise RequestError(409, "not_playing", _("No round is being played just now."))
        now = competition.paused_at or timezone.now()
        stage.deadline = max(stage.deadline or now, now) + span
        stage.save(update_fields=["deadline"])


@batches.handles(PendingWork.Kind.EXTEND, size=4)
def _extend_seats(
    _competition: Competition, seats: list[tuple[str, int]], by: int, seconds: int, reason: str
) -> None:
    organiser = Player.objects.get(pk=by)
    for match_id, seat in seats:
        with suppress(RequestError):  # It has ended meanwhile, or a substitute plays it for them.
            issuing.make(match_id, organiser, Action.ADD_TIME, reason, seat=seat, seconds=seconds)


def _put_back(competition: Competition, span: timedelta) -> None:
    competition.stages.filter(finished_at=None).update(deadline=F("deadline") + span)
    Competition.objects.filter(pk=competition.pk).update(starts_at=F("starts_at") + span)


def _in_play(competition: Competition) -> QuerySet[Match]:
    own = Match.objects.filter(
        fixture__stage__competition=competition, fixture__stage__finished_at=None
    )
    return own.filter(status=Status.PLAYING).order_by("id")
