"""Which tie-break parted equal scores, for a match's ending and for the score pad."""

from collections.abc import Collection, Mapping
from itertools import chain, repeat
from typing import TypedDict

from games.rules.places import places
from games.rules.protocol import Outcome


class Tiebreak(TypedDict):
    """What put one seat ahead of the next, on the same score."""

    ahead: int
    behind: int
    by: str
    """The game's name for the tie-break, or `tiebreak` if it gives none."""
    counts: list[int]
    """That of the seat ahead, then that of the seat behind."""


def deciding(outcomes: Mapping[int, Outcome], names: Collection[str]) -> list[Tiebreak]:
    """`outcomes` are by seat, and `names` say what each of an outcome's tie-breaks counts."""
    ranks, found = dict(zip(outcomes, places([*outcomes.values()]), strict=True)), list[Tiebreak]()
    for seat, own in outcomes.items():
        below = [other for other, place in ranks.items() if place > ranks[seat]]
        behind = min(below, key=ranks.__getitem__, default=None)
        if behind is not None and outcomes[behind].score == own.score:
            named = chain(names, repeat("tiebreak"))
            compared = zip(named, own.tiebreaks, outcomes[behind].tiebreaks, strict=False)
            by, *counts = next(each for each in compared if each[1] != each[2])
            found.append({"ahead": seat, "behind": behind, "by": by, "counts": counts})
    return found
