"""What Celery runs for webhooks, on a queue of their own. A task may be lost or run twice."""

from accounts.lib import background
from games.webhooks import delivering


@background.task(queue="webhooks", expires=30)
def deliver(hook_id: int) -> None:
    delivering.deliver(hook_id)


@background.task(queue="webhooks")
def sweep() -> None:
    for hook_id in delivering.due_hooks():
        background.queue(deliver, hook_id)


@background.task(queue="webhooks")
def prune() -> None:
    delivering.prune()
