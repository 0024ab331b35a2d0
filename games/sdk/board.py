"""What a game's board may import from Plaza, besides `games.sdk`."""

from accounts.lib import spreadsheets, workbooks
from accounts.lib.errors import RequestError, invalid
from accounts.lib.parsing import one_line, shaped
from games.boards.board import (
    Board,
    Categories,
    Figure,
    OptionsPreview,
    Played,
    Recap,
    Scenery,
    Sight,
)
from games.boards.tiebreaks import Tiebreak, deciding

__all__ = [
    "Board",
    "Categories",
    "Figure",
    "OptionsPreview",
    "Played",
    "Recap",
    "RequestError",
    "Scenery",
    "Sight",
    "Tiebreak",
    "deciding",
    "invalid",
    "one_line",
    "shaped",
    "spreadsheets",
    "workbooks",
]
