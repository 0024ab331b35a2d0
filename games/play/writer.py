"""The only writer of a match, whether a browser, the API, a bot, a clock or an official acts.

This lists all that can be done to one. A move goes from a consumer or a view to `moves.move`, is
stored by `store.transaction`, and after the commit is pushed by `games.consumers.push`.
"""

from games.clocks.timeouts import time_out
from games.play.absence import ask_for_substitute, come_back, resign, set_away, set_suspended
from games.play.branches import branch
from games.play.holds import hold, release
from games.play.moves import move, move_for_bot
from games.play.officials import (
    add_time,
    correct,
    excuse_absence,
    finish_by_bots,
    pause,
    substitute,
)
from games.play.restoring import mark_restored
from games.play.results import finish, republish, unseal
from games.play.tables import (
    OPEN_FOR,
    add_bot,
    close_if_abandoned,
    hand_over,
    join,
    leave,
    open_table,
    rematch,
    renew_invitation,
    start_table,
)

__all__ = [
    "OPEN_FOR",
    "add_bot",
    "add_time",
    "ask_for_substitute",
    "branch",
    "close_if_abandoned",
    "come_back",
    "correct",
    "excuse_absence",
    "finish",
    "finish_by_bots",
    "hand_over",
    "hold",
    "join",
    "leave",
    "mark_restored",
    "move",
    "move_for_bot",
    "open_table",
    "pause",
    "release",
    "rematch",
    "renew_invitation",
    "republish",
    "resign",
    "set_away",
    "set_suspended",
    "start_table",
    "substitute",
    "time_out",
    "unseal",
]
