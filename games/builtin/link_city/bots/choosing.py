"""Choosing the best move, and the room that a city leaves for later trees."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeVar

from games.builtin.link_city.rules.city import City, obstacle
from games.sdk import Cell, neighbours

T = TypeVar("T")


def best(choices: Iterable[T], worth: Callable[[T], Any], chance: Random) -> T:
    """Chance breaks ties and nothing else. Were it the order, that order would tell the plan."""
    mixed = list(choices)
    chance.shuffle(mixed)
    return max(mixed, key=worth)


_FADING = 0.8
"""Cones take the best spots first, so each next best counts for less."""


def room(city: City, added: Iterable[Cell] = ()) -> float:
    """The trees that a typical good spot is worth, once tiles are added on those cells."""
    built = {place.cell for place in city}.union(added)
    closing = tuple(place for place in city if place.facing)
    sides = Counter(side for cell in built for side in neighbours(cell) if side not in built)
    good = [n for cell, n in sides.items() if n > 1 and not obstacle(closing, cell)]
    beyond_one = sum((n - 1) * _FADING**rank for rank, n in enumerate(sorted(good, reverse=True)))
    return 1 + (1 - _FADING) * beyond_one
