"""The mayor's plan, and which side of each tile to show."""

from collections.abc import Callable, Collection
from itertools import product
from math import exp
from random import Random

from games.builtin.link_city.bots.choosing import best
from games.builtin.link_city.bots.pairings import fits
from games.builtin.link_city.bots.sense import Sense
from games.builtin.link_city.rules.moves import Flip, Plan
from games.builtin.link_city.rules.view import View

DOUBT = 0.7
"""A guesser is taken to choose a pairing e times less often for each such loss of fit."""

Merit = Callable[[Collection[float]], float]
"""What a choice of sides is worth, from the fit of each of its pairings."""


def as_dealt(_: Collection[float]) -> float:
    return 0.0


def best_fit(fit: Collection[float]) -> float:
    return max(fit)


def likeliest_found(fit: Collection[float]) -> float:
    """A plan that fits well is no use if another fits as well."""
    top = max(fit)
    return 1 / sum(exp((each - top) / DOUBT) for each in sorted(fit))


def plan(sense: Sense, view: View, merit: Merit, chance: Random) -> Flip | Plan:
    """Each flip brings it nearer to a best choice of sides, so the flipping ends."""
    faces = {face for face, _ in view.hand}

    def worth(sides: tuple[str, ...]) -> tuple[float, int]:
        return merit(fits(sense, view, sides).values()), len(faces.intersection(sides))

    sides = best(product(*view.hand), worth, chance)
    if unwanted := faces.difference(sides):
        return Flip(view.round, min(unwanted))
    fit = fits(sense, view, sides)
    return Plan(best(fit, fit.__getitem__, chance))
