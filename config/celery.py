"""The Celery app, for `celery -A config worker` and for everything that queues a task."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def make_app(set_as_current: bool) -> Celery:
    made = Celery("plaza", set_as_current=set_as_current)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app(set_as_current=True)
app.set_default()
