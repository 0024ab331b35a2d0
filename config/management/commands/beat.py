from typing import Any

from django.core.management import BaseCommand

from config.server import workers


class Command(BaseCommand):
    help = "Runs Celery beat alone, which queues the sweeps, for a site on Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        workers.need_redis()
        self.stdout.write("Beating")
        self.stdout.flush()
        workers.beat()
