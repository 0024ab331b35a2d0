"""Who sits with whom, so that a group meets as evenly as it can. Players are numbers from 0."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import combinations, permutations

Row = tuple[int, ...]

_PERFECT: dict[tuple[int, int], Row] = {
    (7, 3): (0, 1, 3),
    (7, 4): (0, 1, 2, 4),
    (13, 4): (0, 1, 3, 9),
    (11, 5): (1, 3, 9, 5, 4),
    (11, 6): (0, 2, 7, 6, 10, 8),
    (15, 7): (0, 1, 8, 4, 10, 5, 2),
}
"""By players and seats, the base rows in which every pair meets equally often."""

_SEARCHES = 12


def tables(players: int, seats: int, ring: bool = False) -> list[Row]:
    """Every match of a group, with its players by seat. All have the same number of matches.

    As a rule there is one match for each player, and everyone sits in each seat once. With `ring`,
    it matters most who sits next to whom.
    """
    if not 2 <= seats <= players:
        raise ValueError(f"{players} players cannot fill tables of {seats}")
    if seats == 2 < players:
        return _duels(players)
    if ring and players == seats and seats in (5, 7):
        # Round a ring of prime size, each length of step gives everyone two new neighbours.
        steps = range(1, seats // 2 + 1)
        return [tuple(seat * step % seats for seat in range(seats)) for step in steps]
    base = base_row(players, seats, ring)
    return [tuple((b + k) % players for b in base) for k in range(players)]


@cache
def base_row(players: int, seats: int, ring: bool = False) -> Row:
    """The first match. Each later one adds 1 to every player, round the group."""
    cost = partial(_unevenness, players, ring)
    if perfect := _PERFECT.get((players, seats)):
        return min(permutations(perfect), key=cost) if ring else perfect
    chance = random.Random(0)
    starts = (tuple(chance.sample(range(players), seats)) for _ in range(_SEARCHES))
    return min((_improved(row, players, cost) for row in starts), key=cost)


def _duels(players: int) -> list[Row]:
    """One row of two would leave most rivals unmet, so here every pair meets once."""
    pairs = combinations(range(players), 2)
    return [(a, b) if (a + b) % 2 else (b, a) for a, b in pairs]


def _unevenness(players: int, ring: bool, row: Row) -> tuple[int, int]:
    """Two players meet once for each time that the gap between their numbers is in the row."""

    def squares(pairs: Iterable[tuple[int, int]]) -> int:
        gaps = Counter(gap % players for a, b in pairs for gap in (a - b, b - a))
        return sum(count * count for count in gaps.values())

    neighbours = zip(row, row[1:] + row[:1], strict=True)
    return squares(neighbours) if ring else 0, squares(combinations(row, 2))


def _improved(row: Row, players: int, cost: Callable[[Row], tuple[int, int]]) -> Row:
    while True:
        least = cost(row)
        if not (better := next((r for r in _near(row, players) if cost(r) < least), None)):
            return row
        row = better


def _near(row: Row, players: int) -> Iterator[Row]:
    """The rows in which one player gives way to another, or the two change seats."""
    for old in row:
        for new in range(players):
            yield tuple({old: new, new: old}.get(player, player) for player in row)
