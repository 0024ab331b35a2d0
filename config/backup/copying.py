"""Every row from one kind of database to the other, and then the proof that it arrived."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import AutoField, JSONField, Model, TextField
from django.db.models.functions import Cast

from config.backup.databases import run_sql
from config.backup.schema import Schema

Row = tuple[Any, ...]


def copy(schema: Schema, source: Database, target: Database) -> int:
    """The number of rows. Call it with a transaction open on each side."""
    total = 0
    for model in schema.models:
        name = model._meta.db_table
        sent, arrived = _Tally(model), _Tally(model)
        try:
            _write(model, target, map(sent.add, _read(model, source)))
        except DatabaseError as error:
            raise CommandError(f"Cannot copy {name}, so nothing was changed: {error}") from None
        for row in _read(model, target):
            arrived.add(row)
        if (sent.rows, sent.digest) != (arrived.rows, arrived.digest):
            raise CommandError(f"The copy of {name} differs, so nothing was changed.")
        if isinstance(model._meta.pk, AutoField):
            _carry_sequence(model, source, target)
        total += sent.rows
    target.check_constraints()
    return total


class _Tally:
    """A digest of rows that does not depend on their order, since the two sort text differently."""

    def __init__(self, model: type[Model]) -> None:
        self.is_json = [isinstance(field, JSONField) for field in _fields(model)]
        self.rows = self.digest = 0

    def add(self, row: Row) -> Row:
        plain = repr(list(map(_plain, row, self.is_json)))
        self.digest += int.from_bytes(hashlib.blake2b(plain.encode(), digest_size=16).digest())
        self.rows += 1
        return row


def _plain(value: Any, is_json: bool) -> Any:
    """Without what either database may spell its own way, such as the order of JSON's keys."""
    if is_json and value is not None:
        parsed = json.loads(value, parse_int=Decimal, parse_float=Decimal)
        return json.dumps(parsed, sort_keys=True, default=lambda n: [str((n + 0).normalize())])
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, memoryview):
        return bytes(value)
    return value + 0.0 if isinstance(value, float) else value  # SQLite has no minus zero.


def _fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _read(model: type[Model], database: Database) -> Iterator[Row]:
    # JSON goes as text, which also keeps its null apart from SQL's.
    columns = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in _fields(model)
    ]
    return model._base_manager.using(database.alias).order_by().values_list(*columns).iterator()


def _write(model: type[Model], database: Database, rows: Iterable[Row]) -> None:
    """Past the ORM, which would stamp `auto_now` fields anew."""
    fields, quote = _fields(model), database.ops.quote_name
    into = f"{quote(model._meta.db_table)} ({', '.join(quote(field.column) for field in fields)})"
    prepared: Any = (
        [
            value if isinstance(field, JSONField) else field.get_db_prep_save(value, database)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as stream:
                for row in prepared:
                    stream.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {into} VALUES ({marks})", prepared)


def _carry_sequence(model: type[Model], source: Database, target: Database) -> None:
    """The counter and not the highest row, so the id of a deleted row is never given again."""
    table, column = model._meta.db_table, model._meta.pk.column
    sequence = "pg_get_serial_sequence(quote_ident(%s), %s)"
    if source.vendor == "postgresql":
        (last,) = run_sql(source, f"SELECT pg_sequence_last_value({sequence})", table, column)
        run_sql(target, "DELETE FROM sqlite_sequence WHERE name = %s", table)
        highest = f'SELECT max(%s, coalesce(max("{column}"), 0)), %s FROM "{table}"'
        run_sql(target, f"INSERT INTO sqlite_sequence (seq, name) {highest}", last or 0, table)
    else:
        for last in run_sql(
            source, "SELECT seq FROM sqlite_sequence WHERE name = %s AND seq", table
        ):
            run_sql(target, f"SELECT setval({sequence}, %s)", table, column, last)
