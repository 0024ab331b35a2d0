"""Commands that work on a site, even one that has never been started."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from accounts.branding import brand
from accounts.signals import schema_ready, site_starting

MIGRATION_LOCK = int.from_bytes(b"plaza")


class SiteCommand(BaseCommand):
    runs_site = False

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with _alone():
                executor = MigrationExecutor(connection)
                if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                    call_command("migrate", interactive=False, verbosity=0)
                brand.refresh()
                schema_ready.send(SiteCommand)
                if self.runs_site:
                    site_starting.send(SiteCommand)
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {error}") from None
        return super().execute(*args, **options)


@contextmanager
def _alone() -> Iterator[None]:
    """Of several processes that start together, one migrates and the rest wait."""
    if connection.vendor == "postgresql":
        # In a transaction of its own, since a pooler would hand a session's lock to others.
        holder = connection.copy()
        with closing(holder), holder.cursor() as cursor, holder.connection.transaction():
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            yield
    else:
        with folder_lock():
            yield


@contextmanager
def folder_lock() -> Iterator[None]:
    """While it is held, no command starts on the embedded database."""
    with (settings.DATA_DIR / "migration.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
