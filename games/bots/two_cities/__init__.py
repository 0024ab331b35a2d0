"""Bots for Between Two Cities. Levels differ in how they think, and share their manners."""

from games.bots.protocol import Bot, Judge
from games.bots.two_cities.builder import Builder
from games.bots.two_cities.hidden import imagine
from games.bots.two_cities.strong import judge, strong
from games.bots.two_cities.tastes import FinalScore, PointsNow

__all__ = ["BOTS", "JUDGE", "imagine"]

BOTS: dict[str, Bot] = {
    "easy": Builder(PointsNow, whim=3.0),
    "normal": Builder(FinalScore),
    "strong": strong,
}
JUDGE: Judge = judge
