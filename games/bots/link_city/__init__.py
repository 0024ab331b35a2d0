"""Bots for Link City."""

from random import Random

from games.bots.protocol import LEVELS, Bot, Situation
from games.rules.link_city.moves import Move
from games.rules.link_city.places import LOCATIONS
from games.rules.link_city.setup import Options
from games.rules.link_city.view import View


def _any_move(now: Situation[View, Move], chance: Random) -> Move:
    return chance.choice(now.legal)


BOTS: dict[str, Bot] = dict.fromkeys(LEVELS, _any_move)


def can_play(options: Options) -> bool:
    known = {name.casefold() for name in LOCATIONS}
    return all(word.casefold() in known for word in options.words or ())
