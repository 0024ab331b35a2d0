"""What Celery runs for competitions. Any task may run twice, or die halfway, and do no harm."""

from celery import shared_task

from leaderboards.competitions import reminders, stages
from leaderboards.console import timing


@shared_task(queue_name="matches")
def sweep() -> None:
    stages.sweep()


@shared_task(queue_name="matches")
def remind_of_starts() -> None:
    reminders.sweep()


@shared_task(queue_name="matches")
def end_pauses() -> None:
    timing.end_pauses()
