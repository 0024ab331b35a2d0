"""The bots of each game, by level. A game's package names them in `BOTS`."""

from collections.abc import Mapping

from games.bots.protocol import Bot
from games.rules.registry import package


def bots_of(game: str) -> Mapping[str, Bot]:
    bots: Mapping[str, Bot] = package("games.bots", game).BOTS
    return bots
