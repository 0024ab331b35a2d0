from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.backup.restoring import restore
from config.management.base import StorageCommand


class Command(StorageCommand):
    help = "Makes a stopped site what a backup holds, whichever database it was taken from."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="what `backup` wrote")
        parser.add_argument("--replace", action="store_true", help="set aside a site that is here")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        for line in restore(file, replace):
            self.stdout.write(line)
