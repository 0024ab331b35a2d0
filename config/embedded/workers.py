"""Real Celery workers and beat, as threads. Bots do their thinking in other processes."""

import logging
import os
import subprocess
import sys
import threading
import time

from celery.beat import Scheduler, Service
from django.conf import settings

from config.celery import app, make_app
from config.environment import ROOT

logger = logging.getLogger(__name__)


def start() -> None:
    """A broker in memory keeps the workers in this process. Redis frees them to have their own."""
    if settings.REDIS_URL:
        threading.Thread(target=_keep_child, name="workers", daemon=True).start()
    else:
        start_threads()


def start_threads() -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # The command that called us has run them.
    # Scoring and the sweep have a worker to themselves, so that they never wait behind a bot.
    queues = [settings.CELERY_TASK_DEFAULT_QUEUE] + ["bots"] * min(os.cpu_count() or 1, 4)
    queues.append("analysis")  # Nor does a bot wait behind an analysis.
    queues += ["webhooks"] * 4  # These mostly wait, for other people's servers.
    queues.append("mail")
    for number, queue in enumerate(queues):
        name = f"{queue}-{number}"
        ready = threading.Event()
        threading.Thread(target=_work, args=(name, queue, ready), name=name, daemon=True).start()
        # Setting up a worker touches Celery's globals, so they take turns.
        ready.wait()
    threading.Thread(
        target=Service(app, scheduler_cls=Scheduler).start, name="beat", daemon=True
    ).start()


def _keep_child() -> None:
    command = [sys.executable, "-c", "from config.cli import main; main()", "work", "--child"]
    env = os.environ | {"PLAZA_DATA_DIR": str(settings.DATA_DIR)}
    while True:
        with subprocess.Popen(command, cwd=ROOT, env=env, stdin=subprocess.PIPE) as child:
            logger.warning("The workers ended with %d, and are started again.", child.wait())
        time.sleep(1)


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
