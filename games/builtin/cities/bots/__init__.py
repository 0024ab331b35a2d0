"""Bots for Cities. Levels differ in taste, and in how carefully they follow it."""

from math import inf

from games.builtin.cities.bots.hidden import imagine
from games.builtin.cities.bots.planner import Planner
from games.builtin.cities.bots.strong import player
from games.builtin.cities.bots.tastes import FinalScore, PointsNow
from games.sdk import Bot, Judge

__all__ = ["BOTS", "JUDGE", "imagine"]

BOTS: dict[str, Bot] = {
    "easy": Planner(PointsNow, whim=1.0, thrift=inf, breadth=1),
    # Its whim only breaks ties.
    "normal": Planner(FinalScore, whim=1e-6, thrift=0.3, breadth=3),
    "strong": player.play,
}
JUDGE: Judge = player.judge
