"""Bots for Cities."""

from games.bots.cities.planner import Planner
from games.bots.protocol import Bot

BOTS: dict[str, Bot] = {
    "easy": Planner(whim=2.0),
    "normal": Planner(whim=0.1),
}
