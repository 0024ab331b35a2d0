"""A move as it arrives, by either door."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from accounts.lib.parsing import shaped
from games.schemas import GameMove


class MoveRequest(Struct, forbid_unknown_fields=True):
    turn: Annotated[int, Meta(ge=0)]
    """The envelope's. The same move sent again with the same `turn` is stored once."""
    move: GameMove
    """An entry of the envelope's `legal` or `optional`."""
    type: Literal["move"] = "move"


def read_move(body: Any) -> MoveRequest:
    request: MoveRequest = shaped(body, MoveRequest, "body")
    return request
