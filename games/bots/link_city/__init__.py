"""Bots for Link City. Levels differ in what they know and how far they look, never by noise."""

from games.bots.link_city import deputy, mayor
from games.bots.link_city.citizen import Citizen
from games.bots.link_city.remarks import Remark, explain, justify
from games.bots.link_city.sense import load
from games.bots.protocol import Situation
from games.rules.link_city.moves import Move
from games.rules.link_city.setup import Options
from games.rules.link_city.view import View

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
