import gzip
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, timedelta
from io import BufferedRandom
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, CommandParser

from accounts.management.base import SiteCommand
from games.api.export import lines
from games.api.history import cursor_at
from games.history import feed


class Command(SiteCommand):
    help = "Writes the public history as a gzipped NDJSON file for each month, with checksums."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, default=settings.DATA_DIR / "dumps")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with (settings.DATA_DIR / "dump.lock").open("w") as lock:
                locks.lock(lock, locks.LOCK_EX)
                self._dump(folder)
        except OSError as error:
            raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from None

    def _dump(self, folder: Path) -> None:
        whole, sums = feed.span(feed.public()), []
        months = feed.public().filter(finish_order__lte=whole.head)
        with _drafts(folder) as draft:
            for start in months.datetimes("finished_at", "month", tzinfo=UTC):
                end = (start + timedelta(days=32)).replace(day=1)
                month = whole.narrowed(finished_at__gte=start, finished_at__lt=end)
                name, count = f"plaza-{start:%Y-%m}.ndjson.gz", 0
                # With no name or time inside, the same matches give the same bytes.
                with gzip.GzipFile("", "wb", 6, draft[name], mtime=0) as packed:
                    for run in month.runs():
                        packed.write(lines(run))
                        count += len(run)
                draft[name].seek(0)
                digest = hashlib.file_digest(draft[name], "sha256")
                sums.append(f"{digest.hexdigest()}  {name}\n")
                self.stdout.write(f"{name}: {count}")
            draft["SHA256SUMS"].write("".join(sums).encode())
        self.stdout.write(f"Written to {folder}. Follow on from cursor {cursor_at(whole.last)}.")


class _Drafts(dict[str, BufferedRandom]):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __missing__(self, name: str) -> BufferedRandom:
        return self.setdefault(name, (self.folder / f".{name}.part").open("w+b"))


@contextmanager
def _drafts(folder: Path) -> Iterator[_Drafts]:
    """Files by name, none of which takes its name until all are whole."""
    drafts = _Drafts(folder)
    try:
        yield drafts
        for file in drafts.values():
            file.flush()
            os.fsync(file.fileno())
        for name, file in drafts.items():
            Path(file.name).replace(folder / name)
    finally:
        for file in drafts.values():
            Path(file.name).unlink(missing_ok=True)
            file.close()
