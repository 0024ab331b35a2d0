"""The seats of many matches as plain rows. Making models of them takes most of a page's time."""

from typing import Any, NamedTuple

from django.db import connection
from msgspec import Raw

from games.models.match import bot_name

_SEATS = """
    SELECT match_id, number, username, is_bot, CAST(breakdown AS text), stand_in,
        bot, forfeit, score, place, player_id
    FROM games_seat LEFT JOIN accounts_player player ON player.id = player_id
    WHERE match_id IN ({}) ORDER BY number
"""


class SeatRow(NamedTuple):
    number: int
    name: str
    bot_account: bool
    breakdown: Any
    """Still JSON, which goes out as it is."""
    stand_in: bool
    bot: str
    forfeit: str
    score: int | None
    place: int | None
    player_id: int | None

    def __str__(self) -> str:
        return self.name

    @property
    def is_bot(self) -> bool:
        """As a player has it, for `labelled`."""
        return self.bot_account


def seats_of(ids: list[str]) -> dict[str, list[SeatRow]]:
    seats: dict[str, list[SeatRow]] = {match: [] for match in ids}
    if not ids:
        return seats
    with connection.cursor() as cursor:
        cursor.execute(_SEATS.format(", ".join(["%s"] * len(ids))), ids)
        for match, number, name, is_bot, breakdown, stand_in, *rest in cursor.fetchall():
            named, points = name or bot_name(number), Raw(breakdown or "null")
            seats[match].append(SeatRow(number, named, bool(is_bot), points, bool(stand_in), *rest))
    return seats
