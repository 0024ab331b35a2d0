"""From one season's tables to the next season's ladder, as a pure function."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from itertools import accumulate, pairwise
from math import inf
from typing import Generic, NamedTuple, TypeVar

from leaderboards.leagues.shape import Shape

Who = TypeVar("Who", bound=Hashable)


@dataclass(frozen=True)
class Group(Generic[Who]):
    """A division. Once it has been played, its members are in the order that they finished."""

    tier: int
    members: Sequence[Who]
    away: Sequence[Who] = ()
    """Those for whom a place is kept in its tier."""


class Season(NamedTuple, Generic[Who]):
    """An earlier season, for those who have missed all since."""

    groups: Sequence[Group[Who]]
    points: Mapping[Who, Fraction]
    bottom: int
    """Its lowest tier, since `groups` may hold only some of its divisions."""


class _Way(IntEnum):
    """How a tier was come by, in the order in which those who have it fill a gap above."""

    STAYED = 0
    RELEGATED = 1
    PROMOTED = 2
    ROSTERED = 3
    NEW = 4


class _Claim(NamedTuple):
    """The lesser is the stronger."""

    tier: float
    way: _Way
    position: int = 0
    minus_points: Fraction = Fraction()
    lowest: float = inf
    """Whatever the numbers, its owner is placed no lower."""


def next_ladder(
    shape: Shape,
    entrants: Sequence[Who],
    last: Sequence[Group[Who]],
    points: Mapping[Who, Fraction],
    rostered: Mapping[Who, int],
    earlier: Sequence[Season[Who]] = (),
    away: Collection[Who] = (),
) -> list[Group[Who]]:
    """Fills tiers from the top. Where claims are equal, the order of `entrants` decides.

    Those who are `away` take up room in their tier, unless that leaves it short of a table.
    """
    if not last:
        rostered = fitted(rostered, len(entrants) - len(rostered), shape.least)
    known = {who: _Claim(tier, _Way.ROSTERED, lowest=tier) for who, tier in rostered.items()}
    for season in (*earlier, Season(last, points, max((each.tier for each in last), default=0))):
        known.update(_earned(shape, *season))
    claims = {who: known.get(who, _Claim(inf, _Way.NEW)) for who in entrants}
    waiting = sorted(claims, key=claims.__getitem__)
    ladder: list[Group[Who]] = []
    tier = width = 0
    while waiting:
        tier += 1
        entitled = [who for who in waiting if claims[who].lowest <= tier]
        queue = entitled + [who for who in waiting if claims[who].lowest > tier]
        laid_out = len(entitled) >= shape.least and all(
            claims[w].way == _Way.ROSTERED for w in entitled
        )
        count = len(entitled) if laid_out else max(len(entitled), shape.room(width, len(queue)))
        present = list(accumulate((who not in away for who in queue), initial=0))
        count = max(count, bisect_left(present, shape.least))
        if count > len(queue) or present[-1] - present[count] < shape.least:
            count = len(queue)
        members, waiting = [who for who in queue[:count] if who not in away], queue[count:]
        kept = [who for who in queue[:count] if who in away]
        width, dealt = len(shape.sizes(count)), len(shape.sizes(len(members)))
        # Dealt out like cards, so that the divisions of a tier are about as strong.
        ladder += [Group(tier, members[n::dealt], kept[n::dealt]) for n in range(dealt)]
    return ladder


def fitted(rostered: Mapping[Who, int], others: int, least: int) -> dict[Who, int]:
    """A first season's roster, with the fewest moved so that each tier has `least`.

    Nobody passes anyone: the first of a tier move up, and the last down. Where it takes as many
    either way, they move up. Empty tiers close, and the `others` can fill the lowest.
    """
    queue = sorted(rostered, key=rostered.__getitem__)
    edges = [0, *accumulate(count for _, count in sorted(Counter(rostered.values()).items()))]
    # By how many the tiers so far hold: the most who keep their tier, and where each tier ends.
    layouts: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    kept = 0
    ends: tuple[int, ...] = (len(queue),)
    for first, after in pairwise(edges):
        own = [min(max(count, first), after) for count in range(len(queue) + 1)]
        opened = {start: (stay - own[start], start) for start, (stay, _) in layouts.items()}
        last = [opened[s] for s in opened if len(queue) - s >= max(1, least - others)]
        if last and (best := max(last))[0] + after > kept:
            kept, ends = best[0] + after, (*layouts[best[1]][1], len(queue))
        longer, best = {}, (-len(queue) - 1, 0)
        for end in range(min(opened, default=len(queue)) + least, len(queue)):
            best = max(best, opened.get(end - least, best))
            longer[end] = best[0] + own[end], (*layouts[best[1]][1], end)
        layouts = longer
    return {who: bisect_right(ends, number) + 1 for number, who in enumerate(queue)}


def _earned(
    shape: Shape, last: Sequence[Group[Who]], points: Mapping[Who, Fraction], bottom: int
) -> Iterator[tuple[Who, _Claim]]:
    for group in last:
        tier, safe = group.tier, len(group.members) - shape.down
        for position, who in enumerate(group.members):
            merit = position, -points[who]
            if position < shape.up and tier > 1:
                yield who, _Claim(tier - 1, _Way.PROMOTED, *merit, lowest=tier - 1)
            elif tier == bottom:
                # A league that grows makes its new tier out of the lower half of this one.
                yield who, _Claim(tier, _Way.STAYED, *merit, lowest=tier + 1)
            elif position >= max(safe, shape.up):
                yield who, _Claim(tier + 1, _Way.RELEGATED, *merit, lowest=tier + 1)
            else:
                yield who, _Claim(tier, _Way.STAYED, *merit, lowest=tier)
