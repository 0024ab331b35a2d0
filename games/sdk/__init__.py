"""All of Plaza that a game's rules and bots may import. It needs no Django.

A game's board also imports `games.sdk.board`. See docs/adding-a-game.md.
"""

from games.bots.protocol import Appraisal, Bot, Judge, Situation
from games.rules.deal import shuffled
from games.rules.grid import Cell, areas, around, neighbours, span
from games.rules.places import places
from games.rules.protocol import (
    BadNotation,
    BaseMove,
    Game,
    IllegalMove,
    Name,
    NoOptions,
    Number,
    Outcome,
    Rules,
)
from games.rules.state import once_a_state, put, without

__all__ = [
    "Appraisal",
    "BadNotation",
    "BaseMove",
    "Bot",
    "Cell",
    "Game",
    "IllegalMove",
    "Judge",
    "Name",
    "NoOptions",
    "Number",
    "Outcome",
    "Rules",
    "Situation",
    "areas",
    "around",
    "neighbours",
    "once_a_state",
    "places",
    "put",
    "shuffled",
    "span",
    "without",
]
