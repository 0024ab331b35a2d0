"""What Celery runs for mail, on a queue of its own. A task may be lost or run twice."""

from celery import shared_task

from accounts import outbox
from accounts.mailing import sending


@shared_task(expires=60)
def send(player: int) -> None:
    sending.send(player)


@shared_task
def sweep() -> None:
    for player in sending.due():
        outbox.queue(send, player)
