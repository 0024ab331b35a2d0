"""What Celery runs for competitions and ratings. Any task may run twice, or die halfway."""

from accounts.lib import background
from leaderboards.competitions import batches, reminders, stages
from leaderboards.console import timing
from leaderboards.events import series
from leaderboards.ratings import rebuild
from leaderboards.statistics import counting


@background.task(queue="matches")
def sweep() -> None:
    stages.sweep()
    series.sweep()
    if batches.due().exists():
        background.queue(sweep)  # Behind the scoring and the clocks that have waited meanwhile.


@background.task(queue="matches")
def remind_of_starts() -> None:
    reminders.sweep()


@background.task(queue="matches")
def end_pauses() -> None:
    timing.end_pauses()


@background.task(queue="analysis")
def catch_up_ratings() -> None:
    """It stops before the next one is due, so that the rest of its queue gets a turn."""
    rebuild.catch_up(seconds=1.5)


@background.task(queue="analysis")
def count_statistics() -> None:
    counting.catch_up(seconds=1.5)
