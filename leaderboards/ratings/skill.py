"""The arithmetic of ratings, as pure functions."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryPart

PROVISIONAL_UNTIL = 10

_START_SHOWN = 1500
_POINTS_A_UNIT = 30
_CAUTION = 2


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3

    @property
    def shown(self) -> int:
        """A cautious estimate, two deviations under the mean, on a scale that starts at 1500."""
        gained = (self.mu - NEWCOMER.mu) - _CAUTION * (self.sigma - NEWCOMER.sigma)
        return round(_START_SHOWN + _POINTS_A_UNIT * gained)


NEWCOMER = Skill()

BOT_SKILLS = {"easy": Skill(10.0, 2.0), "normal": Skill(28.0, 2.0), "strong": Skill(40.0, 2.0)}
"""Built-in levels never move, so that they mark the rungs of the bots' board."""


def rate(skills: Sequence[Skill], places: Sequence[int], luck: float) -> list[Skill]:
    # The library compares only near neighbours unless told, and then equal places gain unequally.
    model = BradleyTerryPart(beta=luck, window_size=len(skills))
    teams = [[model.rating(*skill)] for skill in skills]
    rated = model.rate(teams, ranks=[float(place) for place in places])
    return [Skill(member.mu, member.sigma) for (member,) in rated]
