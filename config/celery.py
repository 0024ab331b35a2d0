"""The Celery app, for `celery -A config worker` and for everything that queues a task."""

import os
from typing import Any

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def route(*_: Any, task: Any) -> str | None:
    """Sends a task to its `queue_name`. Celery's own `queue` option warns, and ends in 6.0."""
    return getattr(task, "queue_name", None)


def make_app(set_as_current: bool) -> Celery:
    made = Celery("plaza", set_as_current=set_as_current, task_routes=[route])
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app(set_as_current=True)
app.set_default()
