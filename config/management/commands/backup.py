from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.backup.backing_up import back_up
from config.management.base import StorageCommand


class Command(StorageCommand):
    help = "Writes the whole site to one file, as it is at one moment. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as plaza.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.warn_of_foreign_tables(back_up(file))
        size = file.stat().st_size
        self.stdout.write(f"Wrote {file}, {size:,} bytes. Keep it private.")
