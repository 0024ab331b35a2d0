"""The bots of each game. Its package has `BOTS` by level, and may have `can_play` and `remark`."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games.bots.protocol import Answer, Bot, Situation
from games.rules.registry import package


def bots_of(game: str) -> Mapping[str, Bot]:
    bots: Mapping[str, Bot] = package("games.bots", game).BOTS
    return bots


def can_play(game: str, options: Any) -> bool:
    """Whether its bots understand a match with these options, of the rules' `options_type`."""
    ask = getattr(package("games.bots", game), "can_play", None)
    return ask is None or bool(ask(options))


def answer(game: str, level: str, facing: Situation[Any, Any], chance: Random) -> Answer:
    move = bots_of(game)[level](facing, chance)
    remark = getattr(package("games.bots", game), "remark", None)
    return Answer(move, remark(level, facing, move) if remark and move is not None else None)
