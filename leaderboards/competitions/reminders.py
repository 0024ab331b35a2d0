"""Reminding entrants that a scheduled round or season is about to start."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.lib.background import do_each
from leaderboards.competitions import absences, batches
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Competition, Entry, Kind
from leaderboards.competitions.notifying import notify_entrants
from leaderboards.events import knockout
from leaderboards.events.progress import Progress

AHEAD = timedelta(minutes=15)


def sweep() -> None:
    now = timezone.now()
    soon = Competition.objects.filter(starts_at__gt=now, starts_at__lte=now + AHEAD, paused_at=None)
    do_each(_remind, soon.filter(held_at=None).exclude(warned_of=F("starts_at")))


def _remind(competition: Competition) -> None:
    """Notifies once for each starting time, so a start that is moved gets a new reminder."""
    due, expected = competition.starts_at, _expected(competition)
    with locked(competition) as competition:
        if due is None or competition.starts_at != due or competition.warned_of == due:
            return
        competition.warned_of = due
        competition.save(update_fields=["warned_of"])
        number = competition.stages.count() + 1
        notify_entrants(competition, "soon", expected, number=number, at=due.isoformat())
    batches.run(competition)


def _expected(competition: Competition) -> list[int]:
    """The players due in the next stage, checked in or not. After an event's last, none."""
    accounts = competition.entries.filter(state=Entry.State.ENTERED).exclude(player=None)
    away = absences.away(competition, competition.stages.count() + 1)
    entered = dict(accounts.exclude(pk__in=away).values_list("pk", "player"))
    if competition.over:
        return []
    if competition.kind == Kind.EVENT and (progress := Progress(competition)).stages:
        if progress.length is not None and len(progress.stages) >= progress.length:
            return []
        if progress.at_cut and progress.stages[-1].finished_at:
            return [entered[entry] for entry in progress.knockout_seeds if entry in entered]
        if progress.knockout_rounds:
            return [entered[entry] for entry in _still_in(progress) if entry in entered]
    return list(entered.values())


def _still_in(progress: Progress) -> list[int]:
    seed = {entry: number for number, entry in enumerate(progress.knockout_seeds)}
    return [
        entry
        for sitting in progress.rounds[-1]
        for entry in (
            sitting.lineup
            if sitting.status == "playing"
            else knockout.going_on(sitting, seed, progress.ready)
        )
    ]
