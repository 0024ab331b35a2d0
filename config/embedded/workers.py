"""Real Celery workers and beat, as threads of the server. Bots do their thinking elsewhere."""

import os
import threading

from celery.beat import Scheduler, Service
from django.conf import settings

from config.celery import app, make_app


def start() -> None:
    # Scoring and the sweep have a worker to themselves, so that they never wait behind a bot.
    queues = [settings.CELERY_TASK_DEFAULT_QUEUE] + ["bots"] * min(os.cpu_count() or 1, 4)
    for number, queue in enumerate(queues):
        name = f"{queue}-{number}"
        ready = threading.Event()
        threading.Thread(target=_work, args=(name, queue, ready), name=name, daemon=True).start()
        # Setting up a worker touches Celery's globals, so they take turns.
        ready.wait()
    threading.Thread(
        target=Service(app, scheduler_cls=Scheduler).start, name="beat", daemon=True
    ).start()


def _work(name: str, queue: str, ready: threading.Event) -> None:
    try:
        # Celery keeps the choice of queues on the app, so each worker has its own.
        worker = make_app(set_as_current=False).WorkController(
            hostname=f"{name}-{os.getpid()}@plaza",
            queues=[queue],
            pool_cls="solo",
            concurrency=1,
            use_eventloop=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
    finally:
        ready.set()
    worker.start()
