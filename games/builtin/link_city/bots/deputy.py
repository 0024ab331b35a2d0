"""Cones go where the clues differ most and the trees are many."""

from collections.abc import Sequence
from itertools import combinations
from math import dist, exp, prod, sqrt
from random import Random

from games.builtin.link_city.bots.choosing import best, room
from games.builtin.link_city.bots.pairings import clues_at, cone_cells
from games.builtin.link_city.bots.sense import Sense
from games.builtin.link_city.rules.moves import Cone
from games.builtin.link_city.rules.view import View
from games.sdk import Cell, neighbours

SHORTLIST = 11
PERFECT_ROUND = 3.0
"""In trees: its Bonus tile, and the white cone."""
CLEAR = 0.35
"""Clues that differ by this much are mixed up e times less often than equal ones."""
LATER = 1.5
"""The weight of the room left for later rounds. With much more, it hoards the good spots."""


class Survey:
    """What cones on the free spots are likely to earn."""

    def __init__(self, sense: Sense, view: View) -> None:
        self.view, self.placed = view, cone_cells(view)
        self.trees = {(spot.x, spot.y): spot.trees for spot in view.spots}
        self.free = [cell for cell in self.trees if cell not in self.placed]
        profiles = {cell: sense.profile(clues_at(view.city, cell)) for cell in self.trees}
        self.told_apart = {}
        for a, b in combinations(profiles, 2):
            gap = dist(profiles[a], profiles[b]) / sqrt(len(sense.rows))
            self.told_apart[a, b] = self.told_apart[b, a] = 1 - exp(-gap / CLEAR) / 2

    def worth(self, more: Sequence[Cell]) -> float:
        cells = [*self.placed, *more]
        found = {a: prod(self.told_apart[a, b] for b in cells if b != a) for a in cells}
        pairs = list(combinations(cells, 2))
        return (
            sum(found[cell] * self.trees[cell] for cell in cells)
            + sum(found[a] * found[b] for a, b in pairs if b in neighbours(a))
            + PERFECT_ROUND * prod(self.told_apart[pair] for pair in pairs)
        )


def one_by_one(survey: Survey, chance: Random) -> Cell:
    return best(survey.free, lambda cell: survey.worth([cell]), chance)


def as_a_set(survey: Survey, chance: Random) -> Cell:
    """Weighs all the cones that are left together, and the room that their tiles would leave."""
    view = survey.view
    later = LATER if view.round < view.rounds else 0.0
    likely = sorted(survey.free, key=lambda cell: -survey.worth([cell]))[:SHORTLIST]
    sets = combinations(likely, min(len(likely), len(view.cones) - len(survey.placed)))

    def worth(more: Sequence[Cell]) -> float:
        return survey.worth(more) + later * room(view.city, [*survey.placed, *more])

    return best(sets, worth, chance)[0]


def next_cone(view: View, cell: Cell) -> Cone:
    return Cone(next(cone.name for cone in view.cones if not cone.spot), *cell)
