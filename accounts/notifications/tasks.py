"""What Celery runs for mail, on a queue of its own. A task may be lost or run twice."""

from celery import shared_task

from accounts.lib import background
from accounts.notifications import mailer


@shared_task(queue_name="mail", expires=60)
def send(player: int) -> None:
    mailer.send(player)


@shared_task(queue_name="matches")
def sweep() -> None:
    for player in mailer.due():
        background.queue(send, player)
