"""What Celery runs. Any task may run twice, or die halfway, and do no harm."""

from typing import Any

from celery import shared_task
from django.dispatch import receiver

from accounts.lib import background
from accounts.lib.background import do_each
from accounts.moderation import bans, departures
from games import signals
from games.clocks import holidays, reminders, timers
from games.jobs import analysis_steps, bot_turns, claims, hints
from games.matchmaking import quick_play
from games.models import Seat, Status
from games.moderation import seats
from games.play import deals, writer


@shared_task(queue_name="bots")
def move_bots(match_id: str) -> None:
    bot_turns.take_turns(match_id)


@shared_task(queue_name="bots")
def think_hint(seat_id: int) -> None:
    hints.think(seat_id)


@shared_task(queue_name="matches")
def score(match_id: str) -> None:
    writer.finish(match_id)


@shared_task(queue_name="matches")
def close_table(match_id: str) -> None:
    writer.close_if_abandoned(match_id)


@shared_task(queue_name="analysis")
def analyse(analysis_id: int) -> None:
    analysis_steps.step(analysis_id)


@shared_task(queue_name="matches")
def sweep() -> None:
    for match_id, status in claims.overdue():
        queue(match_id=match_id, status=status)
    for seat_id in hints.overdue():
        queue_hint(seat_id=seat_id)
    do_each(writer.time_out, timers.expired())
    holidays.end_those_due()
    do_each(writer.unseal, deals.closed())
    for analysis_id in analysis_steps.overdue():
        queue_analysis(analysis_id=analysis_id)


@shared_task(queue_name="matches")
def remind() -> None:
    reminders.sweep()
    quick_play.prune()


@shared_task(queue_name="matches")
def settle_sanctions() -> None:
    bans.end_those_due()
    departures.sweep()
    seats.settle(Seat.objects.all())


@receiver(signals.work_owed)
def queue(match_id: str, status: str, **_: Any) -> None:
    tasks = {Status.OPEN: close_table, Status.PLAYING: move_bots, Status.SCORING: score}
    background.queue(tasks[Status(status)], match_id)


@receiver(signals.analysis_owed)
def queue_analysis(analysis_id: int, **_: Any) -> None:
    background.queue(analyse, analysis_id)


@receiver(signals.hint_owed)
def queue_hint(seat_id: int, **_: Any) -> None:
    background.queue(think_hint, seat_id)
