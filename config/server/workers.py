"""Real Celery workers and beat, as threads. Bots do their thinking in other processes."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections import Counter

from celery.beat import Scheduler, Service
from django.conf import settings
from django.core.management import CommandError

from accounts.branding import brand
from config.celery import app, make_app
from config.environment import ROOT


class IdleScheduler(Scheduler):
    """Celery's own wakes 10 ms early and spins until it is time, which costs 1% of a core."""

    def adjust(self, n: float | None, drift: float = 0) -> float | None:  # type: ignore[override]
        return n


logger = logging.getLogger(__name__)


def start() -> None:
    """A broker in memory keeps the workers in this process. Redis frees them to have their own."""
    if settings.REDIS_URL:
        threading.Thread(target=_keep_child, name="workers", daemon=True).start()
    else:
        start_threads()


def need_redis() -> None:
    if not settings.REDIS_URL:
        raise CommandError("Without REDIS_URL, tasks never leave the process of `serve`.")


def staffing() -> dict[str, int]:
    """Each queue has workers of its own, so scoring never waits behind a bot, nor a bot behind
    an analysis. Those for webhooks mostly wait, for other people's servers."""
    bots = min(os.cpu_count() or 1, 4)
    return {"matches": 1, "mail": 1, "push": 1, "analysis": 1, "bots": bots, "webhooks": 4}


def start_threads() -> None:
    start_workers(staffing())
    threading.Thread(target=beat, name="beat", daemon=True).start()


def start_workers(counts: dict[str, int]) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # The command that called us has run them.
    brand.follow_changes()
    for number, queue in enumerate(Counter(counts).elements()):
        name = f"{queue}-{number}"
        ready = threading.Event()
        threading.Thread(target=_work, args=(name, queue, ready), name=name, daemon=True).start()
        # Setting up a worker touches Celery's globals, so they take turns.
        ready.wait()


def beat() -> None:
    """Keeps no schedule on disk. Several may run at once, since every task may run twice."""
    app.loader.import_default_modules()  # A task that beat does not know goes to the wrong queue.
    Service(app, scheduler_cls=IdleScheduler).start()


def _keep_child() -> None:
    command = [sys.executable, "-c", "from config.cli import main; main()", "work", "--child"]
    folders = {"PLAZA_DATA_DIR": settings.DATA_DIR, "PLAZA_BACKUP_DIR": settings.BACKUP_DIR}
    env = os.environ | {name: str(folder) for name, folder in folders.items()}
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
