"""Pausing, resuming and extra time. Each moves the clocks and the schedule together."""

from datetime import timedelta

from django.db.models import F, QuerySet, Value
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.background import do_each
from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from games.models import Match, Seat, Status
from games.play import writer
from leaderboards import rulings
from leaderboards.competitions.access import locked, require_not_over
from leaderboards.competitions.models import Competition, Stage
from leaderboards.console.announcements import ANNOUNCEMENTS, notify_entrants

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


def resume(competition: Competition, by: Player | None = None, notify: bool = True) -> None:
    with locked(competition) as competition:
        if competition.paused_at:
            # Time on hold is put back when the hold ends.
            span = max(timedelta(), (competition.held_at or timezone.now()) - competition.paused_at)
            competition.stages.filter(finished_at=None).update(paused_for=F("paused_for") + span)
            _put_back(competition, span)
            set_paused(competition, False, by)
            if notify:
                notify_entrants(competition, "resumed")


def end_pauses() -> None:
    """Resumes each competition whose running stage has had all the pause that it may."""
    paused = Stage.objects.filter(finished_at=None, competition__paused_at__isnull=False)
    latest = timezone.now() - MOST_PAUSED
    spent = paused.filter(competition__paused_at__lte=Value(latest) + F("paused_for"))
    do_each(resume, Competition.objects.filter(stages__in=spent, held_at=None))


def set_paused(competition: Competition, paused: bool, by: Player | None) -> None:
    """The competition must be locked."""
    now, since = timezone.now(), competition.paused_at
    deciders = {competition.paused_by_id, by.pk if by else None}
    competition.paused_at, competition.paused_by = (now, by) if paused else (None, None)
    competition.save(update_fields=["paused_at", "paused_by"])
    for match_id in list(_in_play(competition).values_list("id", flat=True)):
        if since and not paused:
            writer.excuse_absence(match_id, (now - since).total_seconds(), but=deciders)
        writer.pause(match_id, paused)


def extend(competition: Competition, by: Player, seconds: int, reason: str) -> None:
    """A ruling for each seat that someone else plays, so that each is public and can be undone."""
    with locked(competition) as competition:
        matches = _in_play(competition).filter(finished_by_bots=False)
        people = Seat.objects.filter(match__in=matches, stand_in=False).order_by("match", "number")
        seats = list(people.exclude(player=by).values_list("match", "number"))
        if not seats:
            raise RequestError(409, "not_playing", _("Nobody else is playing just now."))
        if len(seats) > MOST_CLOCKS:
            words = _("At most %d clocks can be given time at once. A pause stops them all.")
            raise invalid(words % MOST_CLOCKS)
        for match_id, seat in seats:
            try:
                rulings.issue(match_id, by, "add-time", reason, seat=seat, seconds=seconds)
            except RequestError as error:
                # That one has ended meanwhile, or a substitute plays it for them.
                if error.code not in ("not_playing", "own_table"):
                    raise
        _put_back(competition, timedelta(seconds=seconds))


def _put_back(competition: Competition, span: timedelta) -> None:
    competition.stages.filter(finished_at=None).update(deadline=F("deadline") + span)
    Competition.objects.filter(pk=competition.pk).update(starts_at=F("starts_at") + span)


def _in_play(competition: Competition) -> QuerySet[Match]:
    own = Match.objects.filter(
        fixture__stage__competition=competition, fixture__stage__finished_at=None
    )
    return own.filter(status=Status.PLAYING).order_by("id")
