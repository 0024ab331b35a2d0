"""The arithmetic of ratings, as pure functions. `benchmarks.settling` measures these choices."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

POINTS_A_UNIT = 30
_SHOWN_AT_ZERO = 1130

PROVISIONAL_UNTIL = 10
"""The fewest matches after which a rating, or a daily standing, can stop being provisional."""

SETTLED_SIGMA = 225 / POINTS_A_UNIT
"""A rating with a larger deviation is provisional, however many matches it has."""


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def shown(self) -> int:
        """The mean alone, so that only results move it, and never growing certainty."""
        return round(_SHOWN_AT_ZERO + POINTS_A_UNIT * self.mu)


NEWCOMER = Skill(mu=(1500 - _SHOWN_AT_ZERO) / POINTS_A_UNIT, sigma=450 / POINTS_A_UNIT)


def fixed(shown: int) -> Skill:
    """That of a built-in level. No result moves it, so that it marks a rung of the bots' board."""
    return Skill((shown - _SHOWN_AT_ZERO) / POINTS_A_UNIT, 2.0)


def is_provisional(matches: int, sigma: float) -> bool:
    return matches < PROVISIONAL_UNTIL or sigma > SETTLED_SIGMA


def rate(skills: Sequence[Skill], places: Sequence[int], luck: float) -> list[Skill]:
    """Each seat's skill after a match, from its result against each of the other seats."""
    # A seat's results all share its one performance. Among n equals their sum varies (n + 1) / 3
    # times as much as that of separate matches, so each counts that much less.
    weight = 3 / (len(skills) + 1)
    # The library's own `gamma` shrinks the deviation by less than the results warrant.
    model = BradleyTerryFull(beta=luck, gamma=lambda *_: weight)
    teams = [[model.rating(*skill)] for skill in skills]
    rated = model.rate(teams, ranks=[float(place) for place in places])
    return [
        # Never less certain than before, so a rating that has settled stays so.
        Skill(old.mu + weight * (new.mu - old.mu), min(new.sigma, old.sigma))
        for old, (new,) in zip(skills, rated, strict=True)
    ]
