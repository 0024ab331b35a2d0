"""Who will begin in another division than a roster gave them, and why."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leaderboards.competitions.models import Competition, Entry
from leaderboards.leagues import divisions, ladder
from leaderboards.leagues.ladder import Members


class Move(NamedTuple):
    sides: list[Members]
    listed: int
    tier: int
    reason: str

    def __str__(self) -> str:
        words = ngettext(
            "%(names)s begins in division %(tier)d, not %(listed)d.",
            "%(names)s begin in division %(tier)d, not %(listed)d.",
            len(self.sides),
        )
        names = ", ".join(side[0].team or str(side[0]) for side in self.sides)
        moved = words % {"names": names, "tier": self.tier, "listed": self.listed}
        return f"{moved} {self.reason}"


def moves(league: Competition, entrants: Sequence[Entry]) -> list[Move]:
    """If the next season began now, with these."""
    sides = ladder.sides(league, entrants)
    if sum(map(len, sides)) < league.seats or not (listed := ladder.rostered(league, sides)):
        return []
    last = league.stages.last()
    played = divisions.of_season(league, last) if last else []
    groups = ladder.following(league, last, played, sides)
    given = {side: group.tier for group in groups for side in group.members}
    moved: dict[tuple[int, int], list[Members]] = defaultdict(list)
    for side, tier in listed.items():
        if given.get(side, tier) != tier:
            moved[tier, given[side]].append(side)
    unmoved = Counter((given | listed).values())
    return [Move(own, *way, _reason(league, unmoved, *way)) for way, own in sorted(moved.items())]


def _reason(league: Competition, sizes: Counter[int], listed: int, tier: int) -> str:
    """`sizes` are those of the tiers if nobody were moved. It names the nearest that is short."""
    least = ladder.shape(league).least
    short = [each for each in range(1, max(sizes) + 1) if sizes[each] < least]
    if not short:
        return _("Gaps in higher divisions are filled from below.")
    nearest = min(short, key=lambda each: abs(each - listed) + abs(each - tier))
    if league.in_teams:
        words = _("A division needs %(least)d teams, and division %(tier)d would have %(size)d.")
    else:
        words = _("A division needs %(least)d players, and division %(tier)d would have %(size)d.")
    return words % {"least": least, "tier": nearest, "size": sizes[nearest]}
