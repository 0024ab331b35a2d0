"""Making a SQLite file the site's database, all or nothing. What was there is kept aside."""

import os
from dataclasses import dataclass
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from accounts.management.base import MIGRATION_LOCK
from config.backup import databases
from config.backup.copying import copy
from config.backup.databases import run_sql
from config.backup.schema import Schema, occupied


@dataclass(frozen=True)
class Replacing:
    aside: str = ""
    """The name under which to keep a site that is there. With none, such a site is refused."""

    advice: str = "Add --replace to set it aside."

    def require(self, held: list[str]) -> None:
        if held and not self.aside:
            named = ", ".join(held[:3]) + (", ..." if held[3:] else "")
            raise CommandError(f"The database is not empty ({named}). {self.advice}")


def into_postgresql(source: Database, schema: Schema, replacing: Replacing) -> tuple[int, bool]:
    """The rows copied, and whether a site was set aside. Even its tables change in one commit."""
    with databases.postgresql() as target, transaction.atomic(target.alias):
        databases.require_unserved(target)
        # A server that starts meanwhile waits here, and then finds the whole site.
        run_sql(target, "SELECT pg_advisory_xact_lock(%s)", MIGRATION_LOCK)
        replacing.require(held := occupied(target))
        quote = target.ops.quote_name
        tables = [quote(table) for table in target.introspection.table_names()]
        if held:
            run_sql(target, f"CREATE SCHEMA {quote(replacing.aside)}")
            for table in tables:
                run_sql(target, f"ALTER TABLE {table} SET SCHEMA {quote(replacing.aside)}")
        elif tables:
            run_sql(target, f"DROP TABLE {', '.join(tables)}")
        schema.build(target)
        with transaction.atomic(source.alias):
            rows = copy(schema, source, target)
        # Or the planner would take every table for empty until autovacuum came by.
        run_sql(target, f"ANALYZE {', '.join(quote(m._meta.db_table) for m in schema.models)}")
    return rows, bool(held)


def into_sqlite(source: Path, replacing: Replacing) -> bool:
    """Whether a site was set aside. The caller holds the lock that a starting server waits for."""
    path, held = databases.embedded_file(), []
    if path.exists():
        databases.require_unserved_file(path)
        try:
            with databases.sqlite(path) as present:
                held = occupied(present)
        except DatabaseError as error:
            held = [str(error)]
    replacing.require(held)
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    if held:
        (path.parent / replacing.aside).mkdir(0o700)
    # A log that stayed behind would be played into the new file.
    files = [Path(f"{path}{ending}") for ending in ("", "-wal", "-shm", "-journal")]
    for old in filter(Path.exists, files):
        if held:
            old.rename(path.parent / replacing.aside / old.name)
        else:
            old.unlink()
    source.rename(path)
    return bool(held)
