"""The statements of a move, as plain SQL. The ORM takes longer to compose them than they run."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

from accounts.models import Player
from games.models import Match, Seat, Uptime

M = TypeVar("M", bound=Model)

Statement = tuple[str, Sequence[Any]]

Versions = dict[Model, str | None]
"""Each row's `xmin`, which PostgreSQL changes with any write to it. SQLite has none."""


def lock(match_id: str) -> tuple[Match, list[Seat], float, Versions] | None:
    """The match, its seats, the seconds of all outages so far, and the versions of what it read.

    Seats have a statement of their own: one that had waited for the lock would show old ones.
    """
    vendor = connections[DEFAULT_DB_ALIAS].vendor
    matches, seat_rows, uptimes = run(
        (_match_sql(vendor), [match_id]),
        (_seats_sql(vendor), [match_id]),
        (f"SELECT {_columns(Uptime)} FROM games_uptime", []),
    )
    if not matches:
        return None
    match = _maker(Match, vendor)(matches[0])
    outages = 0.0
    if match.bank is not None and uptimes:
        uptime = _maker(Uptime, vendor)(uptimes[0])
        match.site_time, outages = uptime.now(), uptime.lost
    seats, versions = [], Versions()
    for *own, username, is_bot, seat_version, player_version in seat_rows:
        seats.append(seat := _maker(Seat, vendor)(own))
        versions[seat] = seat_version
        if seat.player_id is not None:
            known = {"id": seat.player_id, "username": username, "is_bot": bool(is_bot)}
            Seat.player.field.set_cached_value(seat, player := _revived(Player, known))
            versions[player] = player_version
    return match, seats, outages, versions


def inserting(row: Model) -> Statement:
    """For a new row, whose generated key is not wanted back."""
    sql, fields = _insert(type(row))
    return sql, _values(row, fields, True)


def updating(row: Model, *names: str) -> Statement:
    sql, fields = _update(type(row), names)
    return sql, [*_values(row, fields, False), row.pk]


def update(row: Model, *fields: str) -> None:
    run(updating(row, *fields))


def write(match: Statement, others: Sequence[Statement]) -> str | None:
    """Runs them all, and gives the new version of their rows, where the database keeps one."""
    sql, values = match
    versioned = connections[DEFAULT_DB_ALIAS].vendor == "postgresql"
    *_, stamps = run(*others, (f"{sql} RETURNING xmin" if versioned else sql, values))
    return stamps[0][0] if stamps else None


def write_if(
    conditions: Sequence[Statement], match: Statement, others: Sequence[Statement]
) -> str | None:
    """As `write`, in one prepared statement. If the match fails a condition, it stores nothing."""
    guarded = " AND ".join(sql for sql, _ in (match, *conditions))
    rest = "".join(
        f", also{n} AS ({sql} AND EXISTS (SELECT FROM kept))" for n, (sql, _) in enumerate(others)
    )
    script = f"WITH kept AS ({guarded} RETURNING xmin){rest} SELECT xmin FROM kept"
    values = [value for _, own in (match, *conditions, *others) for value in own]
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    # Django's own cursor writes the values into the text, which would be planned anew each time.
    with database.wrap_database_errors, psycopg.Cursor(database.connection) as cursor:
        stamp = cursor.execute(script, values, prepare=True).fetchone()
    return stamp[0] if stamp else None


def run(*statements: Statement) -> list[list[Any]]:
    """The rows of each statement. PostgreSQL is sent them all in one round trip."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            return [cursor.execute(sql, values).fetchall() for sql, values in statements]
        script = "; ".join(sql for sql, _ in statements)
        cursor.execute(script, [value for _, values in statements for value in values])
        return [each.fetchall() if each.rownumber == 0 else [] for each in cursor.cursor.results()]


@cache
def _match_sql(vendor: str) -> str:
    if vendor == "sqlite":
        return f"SELECT {_columns(Match)} FROM games_match WHERE id = %s"
    # It locks by writing, so a move on remembered rows that waits for this lock finds a new
    # version, even if the holder changes only a seat. That move cannot see such a change itself.
    return f"UPDATE games_match SET changes = changes WHERE id = %s RETURNING {_columns(Match)}"


@cache
def _seats_sql(vendor: str) -> str:
    versions = "NULL, NULL" if vendor == "sqlite" else "games_seat.xmin, player.xmin"
    return f"""
        SELECT {_columns(Seat)}, player.username, player.is_bot, {versions}
        FROM games_seat LEFT JOIN accounts_player player ON player.id = player_id
        WHERE match_id = %s ORDER BY number
    """


@cache
def _columns(model: type[Model]) -> str:
    return ", ".join(f'{model._meta.db_table}."{f.column}"' for f in model._meta.concrete_fields)


@cache
def _maker(model: type[M], vendor: str) -> Callable[[Sequence[Any]], M]:
    """From a row of `_columns` to its model, with the conversions that the ORM would make."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    fields: Sequence[Any] = model._meta.concrete_fields
    names = [field.attname for field in fields]
    conversions = [
        (column.target.attname, column, convert)
        for column in (field.cached_col for field in fields)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]

    def make(row: Sequence[Any]) -> M:
        values = dict(zip(names, row, strict=True))
        for name, column, convert in conversions:
            values[name] = convert(values[name], column, database)
        return _revived(model, values)

    return make


def _revived(model: type[M], values: dict[str, Any]) -> M:
    """As unpickling does it, which is many times quicker than `from_db`."""
    row, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(row).update(values, _state=state)
    return row


@cache
def _insert(model: type[Model]) -> tuple[str, Sequence[Any]]:
    """It ends in a WHERE, as an update does, so that `write_if` can add to either."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, marks = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {marks} WHERE true", fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, Sequence[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", fields


def _values(row: Model, fields: Sequence[Any], new: bool) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(field.pre_save(row, new), database) for field in fields]
