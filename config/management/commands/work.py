import threading
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import connection

from accounts.management.base import SiteCommand
from config.server import workers
from games.bots.thinker import end_with_parent
from games.jobs import claims

MOST_WORKERS = 12
"""For one queue in one process. Each may hold a connection from the process's pool."""


class Command(SiteCommand):
    help = "Runs Celery workers, for a site on Redis. With no queue named: all of them, and beat."
    runs_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "queues", nargs="*", metavar="QUEUE[=WORKERS]", help=", ".join(workers.staffing())
        )
        parser.add_argument(
            "--except", dest="others", action="store_true", help="every queue but those named"
        )
        parser.add_argument("--child", action="store_true", help="end when standard input closes")

    def handle(self, *args: Any, queues: list[str], child: bool, **options: Any) -> None:
        counts = dict(map(_staffed, queues))
        if options["others"]:
            counts = {name: n for name, n in workers.staffing().items() if name not in counts}
            if not counts:
                raise CommandError("That leaves no queue to work on.")
        workers.need_redis()
        if child:
            end_with_parent(niceness=5)
        claims.drop(counts or workers.staffing())
        connection.close()
        if counts:
            workers.start_workers(counts)
        else:
            workers.start_threads()
        if not child:
            self.stdout.write(f"Working on {', '.join(counts or workers.staffing())}")
            self.stdout.flush()
        threading.Event().wait()


def _staffed(wish: str) -> tuple[str, int]:
    usual = workers.staffing()
    queue, equals, count = wish.partition("=")
    if queue not in usual:
        raise CommandError(f"There is no queue {queue!r}. Choose from {', '.join(usual)}.")
    if equals and count not in map(str, range(1, MOST_WORKERS + 1)):
        raise CommandError(f"{wish}: a queue takes 1 to {MOST_WORKERS} workers in one process.")
    return queue, int(count) if equals else usual[queue]
