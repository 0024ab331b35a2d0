"""What Celery runs for webhooks, on a queue of their own. A task may be lost or run twice."""

from celery import shared_task

from accounts.lib import background
from games.webhooks import delivering


@shared_task(queue_name="webhooks", expires=30)
def deliver(hook_id: int) -> None:
    delivering.deliver(hook_id)


@shared_task(queue_name="webhooks")
def sweep() -> None:
    for hook_id in delivering.due_hooks():
        background.queue(deliver, hook_id)


@shared_task(queue_name="webhooks")
def prune() -> None:
    delivering.prune()
