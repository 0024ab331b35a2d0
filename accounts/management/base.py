"""Commands that work on a site, even one that has never been started."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from accounts.signals import schema_ready

MIGRATION_LOCK = int.from_bytes(b"plaza")


class SiteCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with _alone():
                executor = MigrationExecutor(connection)
                if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                    call_command("migrate", interactive=False, verbosity=0)
                schema_ready.send(SiteCommand)
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {error}") from None
        return super().execute(*args, **options)


@contextmanager
def _alone() -> Iterator[None]:
    """Of several processes that start together, one migrates and the rest wait."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
    else:
        with folder_lock():
            yield


@contextmanager
def folder_lock() -> Iterator[None]:
    """While it is held, no command starts on the embedded database."""
    with (settings.DATA_DIR / "migration.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
