"""Bots for Between Two Cities. Levels differ in how they think, and share their conventions."""

from games.builtin.two_cities.bots.builder import Builder
from games.builtin.two_cities.bots.hidden import imagine
from games.builtin.two_cities.bots.strong import judge, strong
from games.builtin.two_cities.bots.tastes import FinalScore, PointsNow
from games.sdk import Bot, Judge

__all__ = ["BOTS", "JUDGE", "imagine"]

BOTS: dict[str, Bot] = {
    "easy": Builder(PointsNow, whim=3.0),
    "normal": Builder(FinalScore),
    "strong": strong,
}
JUDGE: Judge = judge
