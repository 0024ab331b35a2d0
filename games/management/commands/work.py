import threading
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from accounts.management.base import SiteCommand
from config.embedded import workers
from games.bots.thinker import end_with_parent


class Command(SiteCommand):
    help = "Runs the Celery workers and beat alone, for a site on Redis. `serve` starts one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--child", action="store_true", help="end when standard input closes")

    def handle(self, *args: Any, child: bool, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Without REDIS_URL, tasks never leave the process of `serve`.")
        if child:
            end_with_parent(niceness=5)
        workers.start_threads()
        threading.Event().wait()
