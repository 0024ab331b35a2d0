"""What Celery runs for competitions. Any task may run twice, or die halfway, and do no harm."""

from accounts.lib import background
from leaderboards.competitions import reminders, stages
from leaderboards.console import timing


@background.task(queue="matches")
def sweep() -> None:
    stages.sweep()


@background.task(queue="matches")
def remind_of_starts() -> None:
    reminders.sweep()


@background.task(queue="matches")
def end_pauses() -> None:
    timing.end_pauses()
