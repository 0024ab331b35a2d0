"""Which location goes on which cone, with the places around each cone as its clues."""

from collections.abc import Sequence
from itertools import permutations

from games.builtin.link_city.bots.sense import Sense
from games.builtin.link_city.rules.city import City, beside
from games.builtin.link_city.rules.view import View
from games.sdk import Cell

Pairing = tuple[str, ...]
Clues = Sequence[str]


def clues_at(city: City, cell: Cell) -> Clues:
    return [place.name for place in beside(city, cell)]


def cone_cells(view: View) -> list[Cell]:
    return [(cone.spot.x, cone.spot.y) for cone in view.cones if cone.spot]


def fits(sense: Sense, view: View, locations: Sequence[str]) -> dict[Pairing, float]:
    """How well each pairing of these locations suits the cones."""
    clues = [clues_at(view.city, cell) for cell in cone_cells(view)]
    fit = {name: [sense.fit(name, each) for each in clues] for name in locations}
    return {
        # Rounded, so that the order of a sum cannot break a tie.
        pairing: round(sum(fit[name][cone] for cone, name in enumerate(pairing)), 6)
        for pairing in permutations(sorted(locations))
    }
