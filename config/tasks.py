"""What Celery runs for the site as a whole. Any task may run twice, and do no harm."""

from accounts.lib import background
from config.backup import nightly
from config.monitoring import pulse


@background.task(queue="analysis")
def back_up() -> None:
    nightly.start_if_pending()


@background.task(queue="matches")
def note_pulse() -> None:
    pulse.note()
