"""Connections of our own, outside the pool, to the site's database and to other files."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.utils import ConnectionHandler, load_backend

_numbers = count()


def on_postgresql() -> bool:
    """Whether the site is, whatever `as_default` has put in its place."""
    return "postgresql" in settings.DATABASES[DEFAULT_DB_ALIAS]["ENGINE"]


def embedded_file() -> Path:
    return Path(settings.DATA_DIR) / "plaza.sqlite3"


def existing_embedded_file() -> Path:
    if not embedded_file().exists():
        raise CommandError(f"There is no embedded site in {settings.DATA_DIR}.")
    return embedded_file()


@contextmanager
def sqlite(path: Path) -> Iterator[Database]:
    with _opened({"ENGINE": "django.db.backends.sqlite3", "NAME": path}) as database:
        yield database


@contextmanager
def postgresql() -> Iterator[Database]:
    config: dict[str, Any] = settings.DATABASES[DEFAULT_DB_ALIAS]
    options = {name: value for name, value in config["OPTIONS"].items() if name != "pool"}
    with _opened(config | {"OPTIONS": options, "DISABLE_SERVER_SIDE_CURSORS": False}) as database:
        yield database


def site() -> AbstractContextManager[Database]:
    return postgresql() if on_postgresql() else sqlite(existing_embedded_file())


@contextmanager
def as_default(database: Database) -> Iterator[None]:
    """For this thread. Data migrations, allauth's among them, write to the default database."""
    usual, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], database
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual


def run_sql(database: Database, sql: str, *values: Any) -> list[Any]:
    """The first column of the result, if there is one."""
    with database.cursor() as cursor:
        cursor.execute(sql, values or None)
        return [row[0] for row in cursor.fetchall()] if cursor.description else []


def count_rows(database: Database) -> dict[str, int]:
    return {
        table: run_sql(database, f"SELECT count(*) FROM {database.ops.quote_name(table)}")[0]
        for table in database.introspection.table_names()
    }


def require_sound(file: Database) -> None:
    if (verdict := run_sql(file, "PRAGMA integrity_check(1)")[0]) != "ok":
        raise CommandError(f"That database is damaged: {verdict}")


def require_unserved_file(path: Path) -> None:
    """In WAL mode any open connection, however idle, is in the way of an exclusive lock."""
    with closing(sqlite3.connect(path, timeout=0.5)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CommandError(f"{path} is in use. Stop the site first.") from None
            # Nobody serves a file that is too damaged to open, and it may be why we restore.


def require_unserved(database: Database) -> None:
    """Every server and worker keeps connections open. Those of one just stopped take a moment."""
    others = """SELECT pid FROM pg_stat_activity WHERE datname = current_database()
        AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"""
    for _attempt in range(10):
        run_sql(database, "SELECT pg_stat_clear_snapshot()")
        if not (found := run_sql(database, others)):
            return
        time.sleep(0.1)
    raise CommandError(
        f"The database is in use, by {len(found)} other connections. Stop the site first."
    )


@contextmanager
def _opened(config: dict[str, Any]) -> Iterator[Database]:
    alias = f"storage-{next(_numbers)}"
    whole = ConnectionHandler({DEFAULT_DB_ALIAS: config}).settings[DEFAULT_DB_ALIAS]
    database = connections[alias] = load_backend(whole["ENGINE"]).DatabaseWrapper(whole, alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]
