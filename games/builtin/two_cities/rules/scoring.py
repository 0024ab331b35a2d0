"""What a city is worth, and why."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse
from operator import attrgetter, itemgetter

from msgspec import Struct

from games.builtin.two_cities.rules.city import Grid
from games.builtin.two_cities.rules.tiles import (
    BUILDINGS,
    FACTORY,
    HOUSE,
    OFFICE,
    PARK,
    SHOP,
    TAVERNS,
)
from games.sdk import Cell, areas, around

SHOP_LINE = (0, 2, 5, 10, 16)
TAVERN_SET = (0, 1, 4, 9, 17)
OFFICE_SET = (0, 1, 3, 6, 10, 15, 21)
PARK_GROUP = (0, 2, 8, 12)
FACTORY_RATES = (4, 3, 2)

CATEGORIES = ("shops", "factories", "taverns", "offices", "parks", "houses")


class Reason(Struct, frozen=True):
    """Some buildings, and the points that one rule gives them."""

    category: str
    rule: str
    cells: tuple[Cell, ...]
    points: int


Cells = tuple[Cell, ...]
Reasons = tuple[Reason, ...]

_NOTHING: dict[str, Cells] = dict.fromkeys(BUILDINGS, ())
_tavern_kinds, _points = itemgetter(*TAVERNS), attrgetter("points")


class Score(Struct, frozen=True):
    shops: int
    factories: int
    taverns: int
    offices: int
    parks: int
    houses: int
    total: int


def score(grid: Grid, factory_rate: int) -> Score:
    points = dict.fromkeys(CATEGORIES, 0)
    for reason in explain(grid, factory_rate):
        points[reason.category] += reason.points
    return Score(**points, total=sum(points.values()))


def explain(grid: Grid, factory_rate: int) -> Reasons:
    return _reasons(_sorted_into(_NOTHING, grid), factory_rate)


def totals(grid: Grid, additions: Iterable[Grid], factory_rate: int) -> Iterator[int]:
    """What the city would be worth with each addition in turn."""
    at = _sorted_into(_NOTHING, grid)
    for more in additions:
        yield sum(map(_points, _reasons(_sorted_into(at, more), factory_rate)))


def _sorted_into(before: dict[str, Cells], grid: Grid) -> dict[str, Cells]:
    at = before.copy()
    for cell, building in grid.items():
        at[building] += (cell,)
    return at


def _reasons(at: dict[str, Cells], factory_rate: int) -> Reasons:
    """Each rule remembers its answers, since one more tile changes few of them."""
    kinds = _tavern_kinds(at)
    all_taverns: Cells = sum(kinds, ())
    other_types = sum(map(bool, (at[SHOP], at[FACTORY], all_taverns, at[OFFICE], at[PARK])))
    return (
        shops(frozenset(at[SHOP]))
        + _each("factories", "factory", at[FACTORY], factory_rate)
        + taverns(kinds)
        + offices(at[OFFICE], all_taverns)
        + parks(frozenset(at[PARK]))
        + houses(at[HOUSE], at[FACTORY], other_types)
    )


def factory_count(grid: Grid) -> int:
    return list(grid.values()).count(FACTORY)


def factory_rate(count: int, table: Sequence[int]) -> int:
    """Points a factory, given the counts of the cities at the table. Ties use up no rank."""
    ahead = len({other for other in table if other > count})
    return FACTORY_RATES[min(ahead, len(FACTORY_RATES) - 1)]


def factory_rates(grids: Sequence[Grid]) -> list[int]:
    counts = [factory_count(grid) for grid in grids]
    return [factory_rate(count, counts) for count in counts]


@lru_cache(maxsize=8192)
def shops(cells: frozenset[Cell]) -> Reasons:
    """The split into straight lines that scores most. Longest first is not always best."""
    if not cells:
        return ()
    # The first shop can only begin its line, which runs right or down from it.
    x, y = min(cells)
    splits = []
    for right, down in ((1, 0), (0, 1)):
        line: tuple[Cell, ...] = ()
        while (cell := (x + right * len(line), y + down * len(line))) in cells:
            line += (cell,)
            reason = Reason("shops", "shop_line", line, SHOP_LINE[len(line)])
            splits.append((reason, *shops(cells.difference(line))))
    return max(splits, key=lambda split: sum(reason.points for reason in split))


@lru_cache(maxsize=512)
def taverns(kinds: tuple[Cells, ...]) -> Reasons:
    repeats = range(max(map(len, kinds)))
    sets = [tuple(kind[repeat] for kind in kinds if len(kind) > repeat) for repeat in repeats]
    return tuple(Reason("taverns", "tavern_set", cells, TAVERN_SET[len(cells)]) for cells in sets)


@lru_cache(maxsize=512)
def offices(cells: Cells, taverns: Cells) -> Reasons:
    full_set = len(OFFICE_SET) - 1
    groups = [cells[first : first + full_set] for first in range(0, len(cells), full_set)]
    sets = [Reason("offices", "office_set", group, OFFICE_SET[len(group)]) for group in groups]
    lively, _ = _beside(taverns, cells)
    return (*sets, *_each("offices", "office_by_tavern", lively, 1))


@lru_cache(maxsize=8192)
def parks(cells: frozenset[Cell]) -> Reasons:
    return tuple(Reason("parks", "park_group", a, park_points(len(a))) for a in areas(cells))


def park_points(size: int) -> int:
    listed = min(size, len(PARK_GROUP) - 1)
    return PARK_GROUP[listed] + size - listed


@lru_cache(maxsize=512)
def houses(cells: Cells, factories: Cells, other_types: int) -> Reasons:
    smoky, clean = _beside(factories, cells)
    quiet = _each("houses", "house", clean, other_types)
    return quiet + _each("houses", "house_by_factory", smoky, 1)


def _beside(others: Cells, cells: Cells) -> tuple[Cells, Cells]:
    """The cells that touch one of the others, and the rest."""
    if not (cells and others):
        return (), cells
    touches = around(others).__contains__
    return tuple(filter(touches, cells)), tuple(filterfalse(touches, cells))


def _each(category: str, rule: str, cells: Cells, points: int) -> Reasons:
    return (Reason(category, rule, cells, points * len(cells)),) if cells else ()
