"""What a city is worth, and why."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from games.rules.grid import Cell, areas, around
from games.rules.two_cities.city import Grid
from games.rules.two_cities.tiles import BUILDINGS, FACTORY, HOUSE, OFFICE, PARK, SHOP, TAVERNS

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


def explain(grid: Grid, factory_rate: int) -> Iterator[Reason]:
    at: dict[str, list[Cell]] = {building: [] for building in BUILDINGS}
    for cell, building in grid.items():
        at[building].append(cell)
    kinds = [at[kind] for kind in TAVERNS]
    all_taverns = [cell for kind in kinds for cell in kind]
    other_types = sum(map(bool, (at[SHOP], at[FACTORY], all_taverns, at[OFFICE], at[PARK])))

    yield from shops(frozenset(at[SHOP]))
    yield from _each("factories", "factory", at[FACTORY], factory_rate)
    yield from taverns(kinds)
    yield from offices(at[OFFICE], all_taverns)
    yield from parks(frozenset(at[PARK]))
    yield from houses(at[HOUSE], at[FACTORY], other_types)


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
def shops(cells: frozenset[Cell]) -> tuple[Reason, ...]:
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


def taverns(kinds: Sequence[Sequence[Cell]]) -> Iterator[Reason]:
    for repeat in range(max(map(len, kinds))):
        cells = tuple(kind[repeat] for kind in kinds if len(kind) > repeat)
        yield Reason("taverns", "tavern_set", cells, TAVERN_SET[len(cells)])


def offices(cells: Sequence[Cell], taverns: Sequence[Cell]) -> Iterator[Reason]:
    full_set = len(OFFICE_SET) - 1
    for first in range(0, len(cells), full_set):
        group = tuple(cells[first : first + full_set])
        yield Reason("offices", "office_set", group, OFFICE_SET[len(group)])
    lively = around(taverns)
    yield from _each("offices", "office_by_tavern", [c for c in cells if c in lively], 1)


@lru_cache(maxsize=8192)
def parks(cells: frozenset[Cell]) -> tuple[Reason, ...]:
    return tuple(Reason("parks", "park_group", a, park_points(len(a))) for a in areas(cells))


def park_points(size: int) -> int:
    listed = min(size, len(PARK_GROUP) - 1)
    return PARK_GROUP[listed] + size - listed


def houses(cells: Sequence[Cell], factories: Sequence[Cell], other_types: int) -> Iterator[Reason]:
    smoky = around(factories)
    yield from _each("houses", "house", [c for c in cells if c not in smoky], other_types)
    yield from _each("houses", "house_by_factory", [c for c in cells if c in smoky], 1)


def _each(category: str, rule: str, cells: Sequence[Cell], points: int) -> Iterator[Reason]:
    if cells:
        yield Reason(category, rule, tuple(cells), points * len(cells))
