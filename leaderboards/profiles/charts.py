"""From figures to the coordinates of a drawing. The templates make SVG of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import get_language

WIDTH = 320
_LEFT, _RIGHT, _TOP, _FLOOR = 40, 312, 22, 150
_ROW = 34


class Spot(NamedTuple):
    x: int
    y: int


@dataclass(frozen=True)
class Line:
    spots: list[Spot]
    rules: list[tuple[int, int]]
    """Each round value, and its height."""

    @cached_property
    def points(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.spots)


class Column(NamedTuple):
    place: int
    times: int
    middle: int
    top: int
    height: int

    @property
    def name(self) -> str:
        return _ordinal(self.place, get_language())


@cache
def _ordinal(place: int, _language: str | None) -> str:
    """Kept, since Django translates eleven endings to choose one."""
    return str(ordinal(place))


class Bar(NamedTuple):
    name: str
    own: float
    site: float
    top: int
    length: int
    mark: int


def line(values: Sequence[int]) -> Line:
    """A chart of two values or more, evenly spaced, between round bounds."""
    low, high = min(values), max(values)
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step: int = next(step for step in steps if 3 * step >= high - low)
    low = low // step * step
    high = max(low + step, -(-high // step) * step)

    def height(value: int) -> int:
        return round(_FLOOR - (_FLOOR - _TOP) * (value - low) / (high - low))

    gap = (_RIGHT - _LEFT) / (len(values) - 1)
    return Line(
        [Spot(round(_LEFT + n * gap), height(value)) for n, value in enumerate(values)],
        [(value, height(value)) for value in range(low, high + 1, step)],
    )


def columns(places: Mapping[int, int], least: int) -> list[Column]:
    """One for each place down to the lowest taken, or to `least`."""
    last, most = max(least, *places), max(places.values())
    drawn = []
    for place in range(1, last + 1):
        times = places.get(place, 0)
        height = max(1, round((_FLOOR - _TOP) * times / most))
        middle = round(WIDTH * (place - 0.5) / last)
        drawn.append(Column(place, times, middle, _FLOOR - height, height))
    return drawn


def bars(means: Sequence[tuple[object, float, float]]) -> list[Bar]:
    """A player's mean as a bar and the site's as a mark, all to one scale."""
    longest = max(max(own, site) for _name, own, site in means)
    scale = (WIDTH - 4) / longest if longest > 0 else 0
    return [
        Bar(str(name), own, site, n * _ROW, max(2, round(own * scale)), max(2, round(site * scale)))
        for n, (name, own, site) in enumerate(means)
    ]
