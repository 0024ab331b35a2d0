"""What an unfinished city is likely to score in the end.

Any empty cell will earn about `PLAIN` points. On top of that each kind of building has a prospect:
what its next tiles would earn beyond `PLAIN`, weighed by the chance that they turn up in time.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, takewhile
from math import comb

from games.builtin.two_cities.rules import scoring
from games.builtin.two_cities.rules.city import SIDE, Grid, room_of
from games.builtin.two_cities.rules.tiles import (
    BUILDINGS,
    FACTORY,
    HOUSE,
    OFFICE,
    PARK,
    SHOP,
    TAVERNS,
)
from games.sdk import Cell, around

# Rough values, checked by self-play. A chance is that of such a tile coming for one empty cell.
PLAIN = 2.6
SHOP_CHANCE = 0.25
FACTORY_CHANCE = 0.12
TAVERN_CHANCE = 0.08  # of one given kind
OFFICE_CHANCE = 0.3
PARK_CHANCE = 0.2
HOUSE_CHANCE = 0.25
NEW_TYPE_CHANCE = 0.2
RIVAL_FACTORY_CHANCE = 0.15


def outlook(grid: Grid, rivals: Sequence[int]) -> float:
    """The expected final total, given how many factories each other city has now."""
    site = Site(grid)
    return (
        PLAIN * site.empty
        + _shops(site)
        + _factories(site, rivals)
        + _taverns(site)
        + _offices(site)
        + _parks(site)
        + _houses(site)
    )


class Site:
    """A city as a builder sees it: what stands where, and what room is left."""

    def __init__(self, grid: Grid) -> None:
        self.at: dict[str, list[Cell]] = {building: [] for building in BUILDINGS}
        for cell, building in grid.items():
            self.at[building].append(cell)
        self.taverns = [cell for kind in TAVERNS for cell in self.at[kind]]
        self.empty = SIDE * SIDE - len(grid)
        # Until the city spans its full width and height, there is more room than it will fill.
        self.room = room_of(grid)

    def run(self, start: Cell, right: int, down: int) -> int:
        """How many cells of room follow one another from beside the start."""
        x, y = start
        ray = ((x + right * far, y + down * far) for far in range(1, SIDE))
        return len(list(takewhile(self.room.__contains__, ray)))


def _shops(site: Site) -> float:
    lines = scoring.shops(frozenset(site.at[SHOP]))
    gains: list[float] = []
    for line in sorted((line.cells for line in lines), key=len, reverse=True):
        gains += _steps(scoring.SHOP_LINE[len(line) :])[: _line_room(site, line)]
    if site.empty >= 2 * SIDE:
        gains += _steps(scoring.SHOP_LINE)
    return sum(line.points for line in lines) + _prospect(tuple(gains), site.empty, SHOP_CHANCE)


def _line_room(site: Site, line: Sequence[Cell]) -> int:
    first, last = line[0], line[-1]
    across = site.run(first, -1, 0) + site.run(last, 1, 0) if first[1] == last[1] else 0
    down = site.run(first, 0, -1) + site.run(last, 0, 1) if first[0] == last[0] else 0
    return max(across, down)


def _factories(site: Site, rivals: Sequence[int]) -> float:
    return factory_race(len(site.at[FACTORY]), frozenset(rivals), site.empty)


@lru_cache(maxsize=4096)
def factory_race(built: int, rivals: frozenset[int], empty: int) -> float:
    """What a city's factories are likely to earn, with its prospect of more."""

    def against(more: int) -> float:
        table = [rival + more for rival in rivals]
        points = [n * scoring.factory_rate(n, table) for n in range(built, built + empty + 1)]
        return points[0] + _prospect(_steps(points), empty, FACTORY_CHANCE)

    return sum(odds * against(more) for more, odds in _draws(empty, RIVAL_FACTORY_CHANCE))


def _taverns(site: Site) -> float:
    sets = scoring.taverns(tuple(tuple(site.at[kind]) for kind in TAVERNS))
    sizes = [len(found.cells) for found in sets]
    points = sum(scoring.TAVERN_SET[size] for size in sizes)
    # Only the fullest open set is likely to grow.
    size = next((size for size in sizes if size < len(TAVERNS)), 0)
    gains = _steps(scoring.TAVERN_SET[size:])[: site.empty]
    return points + _prospect(gains, len(TAVERNS) - size, _ever(TAVERN_CHANCE, site.empty))


def _offices(site: Site) -> float:
    reasons = scoring.offices(tuple(site.at[OFFICE]), tuple(site.taverns))
    points = sum(reason.points for reason in reasons)
    in_set = len(site.at[OFFICE]) % (len(scoring.OFFICE_SET) - 1)
    lively = len(site.room & around(site.taverns))
    steps = _steps(scoring.OFFICE_SET[in_set:])
    gains = tuple(gain + (nth < lively) for nth, gain in enumerate(steps))
    return points + _prospect(gains, site.empty, OFFICE_CHANCE)


def _parks(site: Site) -> float:
    groups = scoring.parks(frozenset(site.at[PARK]))
    gains: list[float] = []
    for group in groups:
        room = len(site.room & around(group.cells))
        gains += _steps(scoring.PARK_GROUP[len(group.cells) :])[:room]
    gains.sort(reverse=True)
    if len(site.room - around(site.at[PARK])) >= SIDE:
        gains += _steps(scoring.PARK_GROUP)
    return sum(group.points for group in groups) + _prospect(tuple(gains), site.empty, PARK_CHANCE)


def _houses(site: Site) -> float:
    types = (site.at[SHOP], site.at[FACTORY], site.taverns, site.at[OFFICE], site.at[PARK])
    variety = sum(1 if built else _ever(NEW_TYPE_CHANCE, site.empty) for built in types)
    smoky = around(site.at[FACTORY])
    points = sum(1 if house in smoky else variety for house in site.at[HOUSE])
    clean = len(site.room - smoky) / max(len(site.room), 1)
    return points + _prospect((variety,) * site.empty, site.empty, HOUSE_CHANCE * clean)


@lru_cache(maxsize=16384)
def _prospect(gains: tuple[float, ...], tries: int, chance: float) -> float:
    """The expected surplus from tiles that would earn these gains, one after another.

    Builders take only as many as pay, so a prospect is never below zero.
    """
    surplus = accumulate((gain - PLAIN for gain in gains), initial=0.0)
    best = list(accumulate(surplus, max))
    return sum(odds * best[min(offered, len(gains))] for offered, odds in _draws(tries, chance))


def _draws(tries: int, chance: float) -> Iterator[tuple[int, float]]:
    """Each number of successes, with its probability."""
    for hits in range(tries + 1):
        yield hits, comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits)


def _ever(chance: float, tries: int) -> float:
    return 1 - (1 - chance) ** tries


def _steps(points: Sequence[int]) -> tuple[float, ...]:
    """What each further tile adds, from a table of totals."""
    return tuple(after - before for before, after in pairwise(points))
