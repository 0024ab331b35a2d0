"""What players have won, counted over the public history. Voided matches do not count.

A forfeit is never a win, wherever it is placed. Two players who both left are level.
"""

from typing import Any, TypedDict

from django.db import connection
from django.db.models import Count, Q

from accounts.models import Player
from games.boards.registry import BOARDS, known_boards
from games.schemas import GameId

_WON = "own.place < their.place AND NOT own.forfeited"
_LOST = "own.place > their.place AND NOT their.forfeited"
_TALLY = """
    SELECT {group}, count(*) AS matches,
        count(*) FILTER (WHERE {won}) AS wins,
        count(*) FILTER (WHERE NOT ({won}) AND NOT ({lost})) AS draws,
        count(*) FILTER (WHERE {lost}) AS losses
    FROM games_appearance own JOIN games_appearance their ON their.position = own.position
    WHERE own.player_id = %s AND their.player_id {whom} %s AND own.game IN ({games})
        AND NOT own.voided AND own.place IS NOT NULL AND their.place IS NOT NULL
    GROUP BY 1 ORDER BY {order}
"""


class GameRecord(TypedDict):
    game: GameId
    matches: int
    wins: int | None
    """First places, but for forfeits. Null where all play on one side."""


class Tally(TypedDict):
    """How often a player was placed above, level with and below another.

    A forfeit is never a win, so two who both left are level.
    """

    matches: int
    wins: int
    draws: int
    losses: int


class GameTally(Tally):
    game: GameId


def rival_games() -> list[str]:
    return [slug for slug, board in known_boards().items() if not board.game.cooperative]


def by_game(player: Player) -> list[GameRecord]:
    games = player.appearances.filter(voided=False, place__isnull=False).values("game")
    rows = games.annotate(
        matches=Count("*"), wins=Count("place", filter=Q(place=1, forfeited=False))
    )
    return [
        GameRecord(
            game=row["game"],
            matches=row["matches"],
            wins=None if BOARDS[row["game"]].game.cooperative else row["wins"],
        )
        for row in rows.order_by("game")
    ]


def against(player: Player, other: Player) -> list[GameTally]:
    """For each game, how often the player was placed above, level with and below the other."""
    return _tally(player, other, rival_games(), group="own.game", whom="=", order="1")


def opponents(player: Player, games: list[str]) -> list[Any]:
    """The same for each `opponent`, by id, with the most often met first."""
    group = "their.player_id AS opponent"
    return _tally(player, player, games, group=group, whom="<>", order="matches DESC, 1")


def _tally(player: Player, other: Player, games: list[str], **parts: str) -> list[Any]:
    with connection.cursor() as cursor:
        sql = _TALLY.format(games=", ".join(["%s"] * len(games)), won=_WON, lost=_LOST, **parts)
        cursor.execute(sql, [player.pk, other.pk, *games])
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
