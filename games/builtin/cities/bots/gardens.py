"""Areas of park and water, and the different features that they could come to hold."""

from functools import lru_cache
from operator import attrgetter, mul

from games.builtin.cities.bots.effort import Ladder, Takes, odds, total
from games.builtin.cities.bots.ladders import FEATURE, SPACE
from games.builtin.cities.rules.components import FEATURES_OF
from games.builtin.cities.rules.scoring import AREA_POINTS
from games.builtin.cities.rules.spaces import Spaces, areas

Garden = tuple[int, int, bool]
"""An area's different features, its free spaces, and whether it can still grow."""

KINDS = {terrain: attrgetter(*features) for terrain, features in FEATURES_OF.items()}
SHARES = (0.8, 0.35, 0.15)
"""Areas compete for the same features, so each but the most promising counts for little."""


@lru_cache(maxsize=8192)
def gardens(terrain: Spaces, kinds: tuple[Spaces, ...], edge: Spaces) -> tuple[Garden, ...]:
    a, b, c, d = kinds
    free = ~(a | b | c | d)
    return tuple(
        [
            (
                (a & area > 0) + (b & area > 0) + (c & area > 0) + (d & area > 0),
                (area & free).bit_count(),
                area & edge > 0,
            )
            for area in areas(terrain)
        ]
    )


@lru_cache(maxsize=1024)
def planting(garden: Garden) -> Ladder:
    """Each new kind is harder to come by than the last."""
    different, free, can_grow = garden
    steps = tuple(
        Takes(SPACE * (nth >= free), FEATURE * 3 / (4 - held))
        for nth, held in enumerate(range(different, 4))
    )
    return steps if can_grow else steps[:free]


@lru_cache(maxsize=16384)
def harvest(terrain: Spaces, kinds: tuple[Spaces, ...], edge: Spaces, left: Takes) -> float:
    """What all the areas of one terrain are likely to score."""
    found = gardens(terrain, kinds, edge)
    hopes = sorted([_hope(garden, left) for garden in found], reverse=True)
    return sum([AREA_POINTS[garden[0]] for garden in found]) + sum(map(mul, hopes, SHARES))


@lru_cache(maxsize=8192)
def _hope(garden: Garden, left: Takes) -> float:
    steps, points = planting(garden), AREA_POINTS[garden[0] :]
    return sum(
        odds(total(steps[: n + 1]), left) * (points[n + 1] - points[n]) for n in range(len(steps))
    )
