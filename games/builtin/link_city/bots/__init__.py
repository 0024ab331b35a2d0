"""Bots for Link City. Levels differ in what they know and how far they look, never by noise."""

from games.builtin.link_city.bots import deputy, mayor
from games.builtin.link_city.bots.citizen import Citizen
from games.builtin.link_city.bots.remarks import Remark, explain, justify
from games.builtin.link_city.bots.sense import load
from games.builtin.link_city.rules.moves import Move
from games.builtin.link_city.rules.setup import Options
from games.builtin.link_city.rules.view import View
from games.sdk import Situation

BOTS = {
    "easy": Citizen("plain", mayor.as_dealt, deputy.one_by_one, foresight=False),
    "normal": Citizen("themed", mayor.best_fit, deputy.one_by_one, foresight=True),
    "strong": Citizen("themed", mayor.likeliest_found, deputy.as_a_set, foresight=True),
}


def can_play(options: Options) -> bool:
    return all(map(load("themed").knows, options.words or ()))


def remark(level: str, now: Situation[View, Move], move: Move) -> Remark | None:
    tell = justify if now.advising else explain
    return tell(BOTS[level].sense(now), now.view, move)
