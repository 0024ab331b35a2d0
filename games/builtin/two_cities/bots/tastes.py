"""What a bot wants: how it values one city, and its two cities together."""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import Protocol

from games.builtin.two_cities.bots.outlook import outlook
from games.builtin.two_cities.rules.city import Grid, grid_of
from games.builtin.two_cities.rules.scoring import factory_count, score
from games.builtin.two_cities.rules.view import View


class Taste(Protocol):
    def city(self, number: int, grid: Grid) -> float:
        """The worth of that city, were it to look like this."""

    def seat(self, cities: Sequence[float]) -> float:
        """The worth of a seat whose two cities are worth this much."""


class PointsNow:
    """A beginner: counts today's points, and forgets that only the weaker city scores."""

    def __init__(self, view: View) -> None:
        self.view = view

    def city(self, number: int, grid: Grid) -> float:
        return score(grid, self.view.cities[number].factory_rate).total

    def seat(self, cities: Sequence[float]) -> float:
        return sum(cities)


class FinalScore:
    """The score that the seat can expect when the match ends."""

    def __init__(self, view: View) -> None:
        self.factories = [factory_count(grid_of(city.pieces)) for city in view.cities]
        self.alone = len(view.seats) == 2
        self.doubt = 2 * sqrt(view.steps - view.step)

    def city(self, number: int, grid: Grid) -> float:
        return outlook(grid, rivals=self.factories[:number] + self.factories[number + 1 :])

    def seat(self, cities: Sequence[float]) -> float:
        one, other = cities
        if self.alone:
            return one + other
        # With no doubt this is min(one, other). Early on, either may yet prove the weaker.
        return (one + other - hypot(one - other, self.doubt)) / 2
