"""The only writer of a match, whether a browser, the API, a bot or a worker acts."""

from games.play.moves import move, move_for_bot, resign
from games.play.results import finish, unseal
from games.play.tables import (
    OPEN_FOR,
    add_bot,
    close_if_abandoned,
    join,
    leave,
    open_table,
    rematch,
)

__all__ = [
    "OPEN_FOR",
    "add_bot",
    "close_if_abandoned",
    "finish",
    "join",
    "leave",
    "move",
    "move_for_bot",
    "open_table",
    "rematch",
    "resign",
    "unseal",
]
