from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error


class StorageCommand(BaseCommand):
    """It migrates nothing first, so that a backup can come before an upgrade."""

    requires_system_checks: list[str] = []  # Some would open the pool, and look like a server.

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Error as error:
            raise CommandError(f"Cannot use the database: {error}") from None
        except OSError as error:
            raise CommandError(f"Cannot use a file: {error}") from None

    def warn_of_foreign_tables(self, tables: list[str]) -> None:
        if tables:
            self.stderr.write(
                f"These tables are not Plaza's, and were left out: {', '.join(tables)}"
            )
