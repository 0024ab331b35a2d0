"""The bots of each game. Its `bots` module has `BOTS` by level, and may have more, named below."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games import plugins
from games.bots.protocol import LEVELS, Answer, Bot, Judge, Situation
from games.bots.review import Verdict, review
from games.rules.protocol import Game


def bots_of(game: str) -> Mapping[str, Bot]:
    return plugins.export(game, "bots", "BOTS", dict)


def check(game: str) -> None:
    """The home page's quick match seats `easy`, and `normal` finishes for those who leave."""
    if tuple(bots_of(game)) not in (LEVELS[:2], LEVELS):
        levels = "easy, normal and perhaps strong, in that order"
        raise plugins.PluginError(game, f"its BOTS must have the levels {levels}.")
    ratings = plugins.export(game, "rules", "GAME", Game).bot_ratings
    if not all(type(ratings.get(level)) is int for level in bots_of(game)):
        raise plugins.PluginError(game, "its bot_ratings must have a whole number for each level.")


def strongest_of(game: str) -> str:
    return max(bots_of(game), key=LEVELS.index)


def can_play(game: str, options: Any) -> bool:
    """Whether its bots understand a match with these options, of the rules' `options_type`."""
    ask = getattr(plugins.module(game, "bots"), "can_play", None)
    return ask is None or bool(ask(options))


def answer(game: str, level: str, facing: Situation[Any, Any], chance: Random) -> Answer:
    move = bots_of(game)[level](facing, chance)
    remark = getattr(plugins.module(game, "bots"), "remark", None)
    return Answer(move, remark(level, facing, move) if remark and move is not None else None)


def judge_of(game: str) -> Judge | None:
    judge: Judge | None = getattr(plugins.module(game, "bots"), "JUDGE", None)
    return judge


def verdict(game: str, facing: Situation[Any, Any], move: Any, chance: Random) -> Verdict | None:
    return review(plugins.module(game, "bots").JUDGE, facing, chance, move)
