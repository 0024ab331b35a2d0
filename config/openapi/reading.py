"""The routes that need no account."""

from collections.abc import Iterator
from typing import Any, get_type_hints

from config.openapi.components import REFS, schemas_of
from config.openapi.each_game import prefix
from config.openapi.operation import Operation
from games.api.export import MATCH_COLUMNS, SEAT_COLUMNS, ExportQuery
from games.api.history import HistoryQuery
from games.api.schemas import ExportedMatch, GameSummary, HistoryPage, MatchDetail, Page, Position
from games.api.serializers import Invitation, Paged
from games.api.states import StateQuery
from games.boards.board import Board
from games.boards.registry import BOARDS
from leaderboards.api import schemas
from leaderboards.api.players import GameQuery, RatingsQuery
from leaderboards.api.ratings import DailyQuery, MatchRatingsQuery

_COLUMNS = ", ".join(f"`{name}`" for name in (*MATCH_COLUMNS, *SEAT_COLUMNS, "cursor"))

HISTORY = [
    Operation(
        "GET matches/",
        "listMatches",
        "List finished public matches",
        HistoryPage,
        "Oldest change first. A client that keeps the `cursor` misses no match and no later "
        "correction: a corrected or voided match comes again.",
        query=HistoryQuery,
    ),
    Operation(
        "GET matches/export/",
        "exportMatches",
        "Stream the history",
        ExportedMatch,
        "The schema is that of each line. If the last line's `cursor` is not `Plaza-Last-Cursor` "
        f"the stream was cut: ask again from that cursor.\n\nThe CSV's columns are {_COLUMNS}.",
        query=ExportQuery,
        media="application/x-ndjson",
        other_media=("text/csv",),
        headers={"Plaza-Last-Cursor": "The cursor that the stream ends with."},
    ),
    Operation(
        "GET matches/{match_id}/",
        "getMatch",
        "Read a match",
        MatchDetail,
        "A private one answers 404 to anyone with neither a seat nor its invitation.",
        query=Invitation,
    ),
    Operation(
        "GET matches/{match_id}/states/{n}/",
        "getPosition",
        "See any position of a finished match",
        Position,
        query=StateQuery,
        conflicts=("not_finished",),
    ),
    Operation(
        "GET matches/{match_id}/ratings/",
        "listMatchRatings",
        "See what a match did to ratings",
        Page[schemas.SeatRating],
        query=MatchRatingsQuery,
    ),
]

PLAYERS = [
    Operation(
        "GET leaderboards/{game}/",
        "getLeaderboard",
        "Read a leaderboard",
        [schemas.RatingBoard, Page[schemas.CooperativePlayer], schemas.DailyBoard],
        "A co-operative game ranks by percentile, and with `day` lists one deal's teams.",
        query=DailyQuery,
    ),
    Operation(
        "GET players/",
        "listPlayers",
        "List players, oldest first",
        Page[schemas.PlayerSummary],
        query=Paged,
    ),
    Operation("GET players/{name}/", "getPlayer", "Read a profile", schemas.PlayerProfile),
    Operation(
        "GET players/{name}/ratings/",
        "listPlayerRatings",
        "Read a rating history, oldest first",
        Page[schemas.PastRating],
        query=RatingsQuery,
    ),
    Operation(
        "GET players/{name}/opponents/",
        "listOpponents",
        "List opponents, the most often met first",
        Page[schemas.OpponentRecord],
        query=GameQuery,
    ),
    Operation(
        "GET players/{name}/opponents/{other}/",
        "getHeadToHead",
        "Read a head-to-head record",
        schemas.HeadToHeadRecord,
    ),
]


def published_types(board: Board) -> dict[str, object]:
    """What a game's own routes take and give, read from the functions behind them."""
    types = {} if board.content is dict else {"Content": get_type_hints(board.content)["return"]}
    if board.calculator:
        hints = get_type_hints(board.calculator)
        types |= {"Question": hints["question"], "Answer": hints["return"]}
    return types


def _example(question: object) -> dict[str, Any]:
    [own], named = schemas_of([question])
    fields = named[own["$ref"].removeprefix(REFS)]["properties"].items()
    return {name: field["examples"][0] for name, field in fields if "examples" in field}


def _own_routes(board: Board) -> Iterator[Operation]:
    own, fixed = prefix(board.slug), {"game": board.slug}
    yield Operation(
        "GET games/{game}/",
        f"get{own}",
        f"Read about {board.title} and its box",
        f"{own}Game",
        fixed=fixed,
    )
    if board.calculator:
        yield Operation(
            "POST games/{game}/score/",
            f"score{own}",
            f"Work out a score in {board.title}",
            f"{own}Answer",
            body=f"{own}Question",
            example=_example(published_types(board)["Question"]),
            fixed=fixed,
        )


GAMES = [
    Operation("GET games/", "listGames", "List the games", Page[GameSummary]),
    *(operation for board in BOARDS.values() for operation in _own_routes(board)),
]
