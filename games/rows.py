"""The statements of a move, as plain SQL. The ORM takes longer to compose them than they run."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.models import Model

from accounts.models import Player
from games.models import Match, Seat

_SEATS = """
    SELECT seat.*, player.username, player.is_bot
    FROM games_seat seat LEFT JOIN accounts_player player ON player.id = seat.player_id
    WHERE seat.match_id = %s ORDER BY seat.number
"""


def lock_match(match_id: str) -> Match | None:
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    found = Match.objects.raw(f"SELECT * FROM games_match WHERE id = %s {lock}", [match_id])
    return next(iter(found), None)


def seats_of(match: Match) -> list[Seat]:
    """A statement of its own: one that had waited for the lock would show the seats of before."""
    seats: list[Any] = list(Seat.objects.raw(_SEATS, [match.id]))
    for seat in seats:
        if seat.player_id is not None:
            known = [seat.player_id, seat.username, bool(seat.is_bot)]
            seat.player = Player.from_db(connection.alias, ["id", "username", "is_bot"], known)
    return seats


def insert(row: Model) -> None:
    """Stores a new row, whose generated key is not wanted back."""
    values = _values(row, (f.name for f in row._meta.concrete_fields if not f.primary_key), True)
    marks = ", ".join(["%s"] * len(values))
    _run(
        f"INSERT INTO {row._meta.db_table} ({', '.join(values)}) VALUES ({marks})", values.values()
    )


def update(row: Model, *fields: str) -> None:
    values = _values(row, fields, False)
    changes = ", ".join(f"{column} = %s" for column in values)
    _run(f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", [*values.values(), row.pk])


def _values(row: Model, names: Iterable[str], new: bool) -> dict[str, Any]:
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    return {f'"{f.column}"': f.get_db_prep_save(f.pre_save(row, new), connection) for f in fields}


def _run(sql: str, values: Iterable[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, list(values))
