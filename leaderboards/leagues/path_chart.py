"""The geometry of a player's path through the tiers, which `leagues/_path_chart.html` draws."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

SEASONS = 20
"""The latest that are drawn, so that their marks never touch."""
TIERS = 6
"""With more, only some get a rule and a label."""
LEFT, RIGHT, TOP, ROW, WIDEST_STEP = 66, 306, 14, 26, 60


class Spot(NamedTuple):
    season: int
    tier: int
    champion: bool


class Mark(NamedTuple):
    spot: Spot
    x: int
    y: int


class Chart(NamedTuple):
    marks: list[Mark]
    lines: list[tuple[Mark, Mark, bool]]
    """From one mark to the next, and whether seasons were missed between them."""
    rules: list[tuple[int, int]]
    """A tier, and its height."""
    labelled: list[Mark]
    """Those with room for their season's number."""
    height: int


def chart(spots: Sequence[Spot]) -> Chart:
    """For at least one, oldest first. The top tier is always shown, and at least one below it."""
    spots = [spot for spot in spots if spot.season > spots[-1].season - SEASONS]
    lowest, first = max(2, *(spot.tier for spot in spots)), spots[0].season
    across = min(WIDEST_STEP, (RIGHT - LEFT) / max(1, spots[-1].season - first))
    down = ROW * (min(lowest, TIERS) - 1) / (lowest - 1)

    def y(tier: int) -> int:
        return round(TOP + down * (tier - 1))

    marks = [Mark(s, round(LEFT + across * (s.season - first)), y(s.tier)) for s in spots]
    labelled = [marks[-1]]
    for mark in reversed(marks):
        if labelled[-1].x - mark.x >= 30:
            labelled.append(mark)
    return Chart(
        marks,
        [(a, b, b.spot.season > a.spot.season + 1) for a, b in pairwise(marks)],
        [(tier, y(tier)) for tier in range(1, lowest + 1, -(-lowest // TIERS))],
        labelled,
        y(lowest) + 32,
    )
