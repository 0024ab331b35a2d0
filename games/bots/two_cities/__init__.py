"""Bots for Between Two Cities. Levels differ in taste, and share their manners."""

from games.bots.protocol import Bot
from games.bots.two_cities.builder import Builder
from games.bots.two_cities.hidden import imagine
from games.bots.two_cities.tastes import FinalScore, PointsNow

__all__ = ["BOTS", "imagine"]

BOTS: dict[str, Bot] = {
    "easy": Builder(PointsNow, whim=3.0),
    "normal": Builder(FinalScore),
}
