from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.models import Backup
from config.backup import checking, databases, nightly
from config.backup.backing_up import back_up
from config.management.base import StorageCommand


class Command(StorageCommand):
    help = "Writes the whole site to one file, as it is at one moment. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", help="a new file, such as plaza.zip")
        parser.add_argument(
            "--check", action="store_true", help="then restore it into a scratch folder"
        )
        parser.add_argument(
            "--scheduled", action="store_true", help="take, check and prune now, as each night"
        )

    def handle(self, *args: Any, file: Path | None, scheduled: bool, **options: Any) -> None:
        if bool(file) == scheduled:
            raise CommandError("Give either a new file's name, such as plaza.zip, or --scheduled.")
        if file is None:
            file = _scheduled()
        else:
            self.warn_of_foreign_tables(back_up(file))
            if options["check"]:
                self.stdout.write(f"It restores. Matches replayed: {checking.check(file)}.")
        size = file.stat().st_size
        self.stdout.write(f"Wrote {file}, {size:,} bytes. Keep it private.")


def _scheduled() -> Path:
    with databases.site() as site:
        if Backup._meta.db_table not in site.introspection.table_names():
            raise CommandError("This site has not been upgraded yet. Give a file's name instead.")
    backup = nightly.run(even_if_not_due=True)
    if backup is None:
        raise CommandError("Another backup is under way.")
    if backup.status != Backup.Status.GOOD:
        raise CommandError(backup.cause)
    return Path(backup.path)
