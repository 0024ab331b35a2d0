"""The bots of each game. Its package names them by level in `BOTS`, and may offer `can_play`."""

from collections.abc import Mapping
from typing import Any

from games.bots.protocol import Bot
from games.rules.registry import package


def bots_of(game: str) -> Mapping[str, Bot]:
    bots: Mapping[str, Bot] = package("games.bots", game).BOTS
    return bots


def can_play(game: str, options: Any) -> bool:
    """Whether its bots understand a match with these options, of the rules' `options_type`."""
    ask = getattr(package("games.bots", game), "can_play", None)
    return ask is None or bool(ask(options))
