"""The bots of each game. Its package has `BOTS` by level, and may have more, named below."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games.bots.protocol import LEVELS, Answer, Bot, Judge, Situation
from games.bots.review import Verdict, review
from games.rules.registry import package


def bots_of(game: str) -> Mapping[str, Bot]:
    bots: Mapping[str, Bot] = package("games.bots", game).BOTS
    return bots


def strongest_of(game: str) -> str:
    return max(bots_of(game), key=LEVELS.index)


def can_play(game: str, options: Any) -> bool:
    """Whether its bots understand a match with these options, of the rules' `options_type`."""
    ask = getattr(package("games.bots", game), "can_play", None)
    return ask is None or bool(ask(options))


def answer(game: str, level: str, facing: Situation[Any, Any], chance: Random) -> Answer:
    move = bots_of(game)[level](facing, chance)
    remark = getattr(package("games.bots", game), "remark", None)
    return Answer(move, remark(level, facing, move) if remark and move is not None else None)


def judge_of(game: str) -> Judge | None:
    judge: Judge | None = getattr(package("games.bots", game), "JUDGE", None)
    return judge


def verdict(game: str, facing: Situation[Any, Any], move: Any, chance: Random) -> Verdict | None:
    return review(package("games.bots", game).JUDGE, facing, chance, move)
