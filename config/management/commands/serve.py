from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from accounts.authentication import first_staff
from accounts.management.base import SiteCommand
from config.monitoring import metrics
from config.server import daphne_server, workers
from games.jobs import claims


class Command(SiteCommand):
    help = "Migrates, then serves the whole site: pages, sockets, the API, bots and scoring."
    runs_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--host", default="127.0.0.1", help="the IPv4 address to listen on")
        parser.add_argument(
            "--no-workers", action="store_true", help="leave tasks to `work` and `beat`"
        )
        parser.add_argument(
            "--metrics", metavar="[ADDRESS:]PORT", help="for Prometheus, by default on loopback"
        )

    def handle(self, *args: Any, host: str, port: int, no_workers: bool, **options: Any) -> None:
        daphne_server.raise_file_limit()
        if options["metrics"]:
            _publish_metrics(options["metrics"])
        if no_workers:
            workers.need_redis()
        try:
            listener = daphne_server.listen(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try --port.") from None
        port = listener.getsockname()[1]
        lines = [f"Plaza is at http://{host}:{port}/", *_welcome(host, port)]

        def announce() -> None:
            self.stdout.write("\n".join(lines))
            self.stdout.flush()

        # This thread keeps its connection. On SQLite that spares every other one, as it closes,
        # from being the last and folding the write-ahead log into the database.
        if not no_workers:
            claims.drop(workers.staffing())
            workers.start()
        daphne_server.run(listener, announce)


def _welcome(host: str, port: int) -> list[str]:
    if not (path := first_staff.new_path()):
        return []
    site = settings.SITE_URL or f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{port}"
    words = "It has no staff yet. To run it, open this link, which works once and for a day:"
    return [words, site + path]


def _publish_metrics(where: str) -> None:
    host, _, port = where.rpartition(":")
    if not (port.isdecimal() and 0 < int(port) < 2**16):
        raise CommandError(f"--metrics takes a port, or ADDRESS:PORT, and not {where!r}.")
    try:
        metrics.publish(host or "127.0.0.1", int(port))
    except OSError as error:
        raise CommandError(f"Cannot serve metrics on {where}: {error}.") from None
