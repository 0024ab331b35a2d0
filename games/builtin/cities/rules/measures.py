"""The ways to measure a city. Every card and every objective is one of these and a number.

A field of type `Layers` names spaces as `City.where` does.
"""

from functools import cache
from itertools import chain, islice

from msgspec import Struct

from games.builtin.cities.rules.city import FLOORS, City
from games.builtin.cities.rules.components import COLOURS
from games.builtin.cities.rules.spaces import (
    DOWN,
    EVERYWHERE,
    RIGHT,
    Spaces,
    areas,
    beside,
    bounds,
    each,
    first,
)

Layers = str

HEIGHTS = ("height_1", "height_2", "height_3", "height_4")


class Tally(Struct, frozen=True, order=True):
    count: int = 0
    spaces: Spaces = 0
    """Those that make up the count."""


def _sized(spaces: Spaces) -> Tally:
    return Tally(spaces.bit_count(), spaces)


class BaseMeasure(Struct, frozen=True, tag_field="kind"):
    pass


class Count(BaseMeasure, frozen=True, tag="count"):
    of: Layers

    def __call__(self, city: City) -> Tally:
        return _sized(city.where(self.of))


class Pieces(BaseMeasure, frozen=True, tag="pieces"):
    of: Layers

    def __call__(self, city: City) -> Tally:
        built = city.where(self.of) & city.building
        return Tally(sum((built & getattr(city, floor)).bit_count() for floor in FLOORS), built)


class Largest(BaseMeasure, frozen=True, tag="largest"):
    """The size of the largest area."""

    of: Layers

    def __call__(self, city: City) -> Tally:
        return _sized(max(areas(city.where(self.of)), key=int.bit_count, default=0))


class Areas(BaseMeasure, frozen=True, tag="areas"):
    """How many separate areas hold at least one space of `holding`."""

    of: Layers
    holding: Layers = ""

    def __call__(self, city: City) -> Tally:
        wanted = city.where(self.holding)
        found = [area for area in areas(city.where(self.of)) if area & wanted]
        return Tally(len(found), sum(found))


class Span(BaseMeasure, frozen=True, tag="span"):
    """The most rows, and as many columns, that one area reaches over."""

    of: Layers

    def __call__(self, city: City) -> Tally:
        widest = max(areas(city.where(self.of)), key=_both_ways, default=0)
        return Tally(_both_ways(widest), widest)


class Line(BaseMeasure, frozen=True, tag="line"):
    """The longest unbroken part of one row or column."""

    of: Layers

    def __call__(self, city: City) -> Tally:
        best = Tally()
        for step in (RIGHT, DOWN):
            starts, shape, length = city.where(self.of), 1, 1
            while starts:
                if length > best.count:
                    best = Tally(length, first(starts) * shape)
                starts, shape, length = starts & starts >> step, shape << step | 1, length + 1
        return best


class Variety(BaseMeasure, frozen=True, tag="variety"):
    """How many of the kinds there are in and beside one area of `around`."""

    kinds: tuple[Layers, ...]
    around: Layers

    def __call__(self, city: City) -> Tally:
        kinds = [found for kind in self.kinds if (found := city.where(kind))]
        best = 0
        for area in areas(city.where(self.around)):
            near = area | beside(area)
            best = max(best, sum(first(kind & near) for kind in kinds), key=int.bit_count)
        return _sized(best)


class Sets(BaseMeasure, frozen=True, tag="sets"):
    """Whole sets of one of each kind. No space is in two sets."""

    kinds: tuple[Layers, ...]

    def __call__(self, city: City) -> Tally:
        sets = list(zip(*(each(city.where(kind)) for kind in self.kinds), strict=False))
        return Tally(len(sets), sum(map(sum, sets)))


class Pattern(BaseMeasure, frozen=True, tag="pattern"):
    """The most buildings in place of a drawn pattern, in any rotation, where it could be built."""

    rows: tuple[tuple[Layers, ...], ...]

    def __call__(self, city: City) -> Tally:
        free = EVERYWHERE & ~(city.water | city.park | city.monument)
        best = Tally()
        for shape in rotations(self.rows):
            parts = [(shift, city.where(layers) >> shift) for shift, layers in shape]
            # corners[n] holds each top left corner from which at least n parts are in place.
            corners = [EVERYWHERE] + [0] * len(parts)
            for shift, _ in parts:
                corners[0] &= free >> shift
            for _, fits in parts:
                for n in range(len(parts), 0, -1):
                    corners[n] |= corners[n - 1] & fits
            most = sum(map(bool, corners[1:]))
            if most > best.count:
                corner = first(corners[most])
                best = _sized(sum((corner & fits) << shift for shift, fits in parts))
        return best


class Unalike(BaseMeasure, frozen=True, tag="unalike"):
    """The most buildings of which no two share both colour and height."""

    def __call__(self, city: City) -> Tally:
        heights, colours = [city.where(height) for height in HEIGHTS], map(city.where, COLOURS)
        return _sized(sum([first(lots & height) for lots in colours for height in heights]))


class EmptyColours(BaseMeasure, frozen=True, tag="empty_colours"):
    """Empty lots, up to `most` of a colour. An unbuilt wild stands in for any one."""

    most: int

    def __call__(self, city: City) -> Tally:
        empty, wilds = city.empty, each(city.wild)
        colours = (chain(each(city.where(colour) & empty), wilds) for colour in COLOURS)
        return _sized(sum(sum(islice(lots, self.most)) for lots in colours))


class LotGroup(BaseMeasure, frozen=True, tag="lot_group"):
    """The largest group of lots of one colour, whatever is on them. An unbuilt wild fits any."""

    def __call__(self, city: City) -> Tally:
        groups = (area for colour in COLOURS for area in areas(city.where(colour) | city.wild))
        return _sized(max(groups, key=int.bit_count, default=0))


Measure = (
    Count
    | Pieces
    | Largest
    | Areas
    | Span
    | Line
    | Variety
    | Sets
    | Pattern
    | Unalike
    | EmptyColours
    | LotGroup
)


def _both_ways(area: Spaces) -> int:
    return min(map(len, bounds(area))) if area else 0


@cache
def rotations(rows: tuple[tuple[Layers, ...], ...]) -> list[tuple[tuple[int, Layers], ...]]:
    """Each different rotation, as its parts' shifts from the top left corner."""
    shapes = []
    for _ in range(4):
        shapes.append(
            tuple((DOWN * y + x, part) for y, row in enumerate(rows) for x, part in enumerate(row))
        )
        rows = tuple(zip(*reversed(rows), strict=True))
    return list(dict.fromkeys(shapes))
