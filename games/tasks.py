"""What Celery runs. Any task may run twice, or die halfway, and do no harm."""

from typing import Any

from celery import shared_task
from django.dispatch import receiver

from accounts import departures, outbox, sanctions
from accounts.sweeping import do_each
from games import bot_turns, clocks, deals, hints, holidays, owed, play, reminders, signals
from games.analysis import working
from games.meeting import quick_play
from games.models import Seat, Status
from games.safety import seats


@shared_task
def move_bots(match_id: str) -> None:
    bot_turns.take_turns(match_id)


@shared_task
def think_hint(seat_id: int) -> None:
    hints.think(seat_id)


@shared_task
def score(match_id: str) -> None:
    play.finish(match_id)


@shared_task
def close_table(match_id: str) -> None:
    play.close_if_abandoned(match_id)


@shared_task
def analyse(analysis_id: int) -> None:
    working.step(analysis_id)


@shared_task
def sweep() -> None:
    for match_id, status in owed.overdue():
        queue(match_id=match_id, status=status)
    for seat_id in hints.overdue():
        queue_hint(seat_id=seat_id)
    do_each(play.time_out, clocks.expired())
    holidays.end_those_due()
    do_each(play.unseal, deals.closed())
    for analysis_id in working.overdue():
        queue_analysis(analysis_id=analysis_id)


@shared_task
def remind() -> None:
    reminders.sweep()
    quick_play.forget_the_gone()


@shared_task
def settle_sanctions() -> None:
    sanctions.end_those_due()
    departures.sweep()
    seats.settle(Seat.objects.all())


@receiver(signals.work_owed)
def queue(match_id: str, status: str, **_: Any) -> None:
    tasks = {Status.OPEN: close_table, Status.PLAYING: move_bots, Status.SCORING: score}
    outbox.queue(tasks[Status(status)], match_id)


@receiver(signals.analysis_owed)
def queue_analysis(analysis_id: int, **_: Any) -> None:
    outbox.queue(analyse, analysis_id)


@receiver(signals.hint_owed)
def queue_hint(seat_id: int, **_: Any) -> None:
    outbox.queue(think_hint, seat_id)
