"""A move as it arrives, by either door."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from accounts.untrusted import shaped


class MoveRequest(Struct, forbid_unknown_fields=True):
    turn: Annotated[int, Meta(ge=0)]
    move: Any
    type: Literal["move"] = "move"


def read_move(body: Any) -> MoveRequest:
    request: MoveRequest = shaped(body, MoveRequest, "body")
    return request
