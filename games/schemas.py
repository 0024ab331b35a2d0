"""Types for what we send and take. mypy reads the type, and the OpenAPI document the rest."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from games.models import Status
from games.rules.registry import SLUGS


def one_of(values: Iterable[str]) -> Meta:
    return Meta(extra_json_schema={"enum": list(values)})


def schema_prefix(slug: str) -> str:
    """What the names of a game's own schemas begin with, such as `TwoCities`."""
    return slug.title().replace("-", "")


def _of_its_game(part: str, or_null: bool = False) -> Meta:
    ref = {"$ref": f"#/components/schemas/Any{part}"}
    return Meta(extra_json_schema={"anyOf": [ref, {"type": "null"}]} if or_null else ref)


GameId = Annotated[str, one_of(SLUGS)]
MatchStatus = Annotated[str, one_of(Status.values)]
Moment = Annotated[datetime, Meta(tz=True)]
Hex32 = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]

# Beside a `game`, the document narrows each of these to that game's own type.
GameView = Annotated[Any, _of_its_game("View")]
GameViewOrNull = Annotated[Any, _of_its_game("View", or_null=True)]
GameMove = Annotated[Any, _of_its_game("Move")]
GameMoveOrNull = Annotated[Any, _of_its_game("Move", or_null=True)]
LoggedMove = Annotated[Any, _of_its_game("LoggedMove")]
LoggedMoveOrNull = Annotated[Any, _of_its_game("LoggedMove", or_null=True)]
GameOptions = Annotated[Any, _of_its_game("Options")]
BreakdownOrNull = Annotated[Any, _of_its_game("Breakdown", or_null=True)]


class MoveRequest(Struct, forbid_unknown_fields=True):
    turn: Annotated[int, Meta(ge=0)]
    """The envelope's. The same move sent again with the same `turn` is stored once."""
    move: GameMove
    """An entry of the envelope's `legal` or `optional`."""
    type: Literal["move"] = "move"
