"""Bots for Cities. Levels differ in taste, and in how carefully they follow it."""

from math import inf

from games.bots.cities.hidden import imagine
from games.bots.cities.planner import Planner
from games.bots.cities.strong import player
from games.bots.cities.tastes import FinalScore, PointsNow
from games.bots.protocol import Bot, Judge

__all__ = ["BOTS", "JUDGE", "imagine"]

BOTS: dict[str, Bot] = {
    "easy": Planner(PointsNow, whim=1.0, thrift=inf, breadth=1),
    # Its whim only breaks ties.
    "normal": Planner(FinalScore, whim=1e-6, thrift=0.3, breadth=3),
    "strong": player.play,
}
JUDGE: Judge = player.judge
