"""Swiss pairing: as few repeat meetings as a bounded search finds, then like scores together."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from leaderboards.competitions.sittings import Lineup, Round, each
from leaderboards.events import seating

_REACH = 24
"""How many tables up or down a player may move in one swap."""
_SWAPS = 400
"""Beyond one for each player. Where repeats cannot be avoided, the search ends here."""
_REST = 4
"""For so many swaps a player who has moved stays put, so that the search does not circle."""
_APART = 100
"""How many repeat meetings are better than one of two who must stay apart."""


def pair(
    ranked: Sequence[int],
    points: Mapping[int, float],
    seats: int,
    rounds: Sequence[Round],
    apart: Sequence[int] = (),
) -> list[Lineup]:
    """`ranked` is best first. The same arguments give the same tables.

    Those who must stay `apart`, each at a fixed table, meet only if there are too few tables.
    """
    resting = seating.bye(ranked[::-1], seats, rounds)
    players = [player for player in ranked if player != resting]
    room = _Room((seating.cut if rounds else seating.snake)(players, seats), points, rounds)
    for player, other in permutations(apart, 2):
        room.met[player][other] += _APART
    room.part_acquaintances(random.Random(len(rounds)))
    room.gather_like_scores()
    had = seating.seats_had(rounds)
    room.share_first_seats({player: had[player, 0] for player in players})
    tables = seating.seated([tuple(table) for table in room.tables], rounds)
    return tables if resting is None else [*tables, (resting,)]


class _Room:
    """Tables that are bettered by swapping two players at a time."""

    def __init__(
        self, tables: Sequence[Lineup], points: Mapping[int, float], rounds: Sequence[Round]
    ) -> None:
        self.points = points
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        for sitting in each(rounds):
            if sitting.status != "aborted":
                for player, rival in permutations(sitting.lineup, 2):
                    self.met[player][rival] += 1
        self._lay(tables)

    def part_acquaintances(self, chance: random.Random) -> None:
        """A tabu search: it makes the best swap even if that is worse, and keeps the best seen."""
        troubled = {player for player, table in self.at.items() if self._knows(player, table)}
        best = [tuple(table) for table in self.tables]
        repeats = fewest = 0
        moved: dict[int, int] = {}
        for step in range(_SWAPS + len(self.at)):
            if not troubled:
                break
            player = chance.choice(sorted(troubled))
            swaps = [
                (self._more_repeats(player, o), self._more_spread(player, o), chance.random(), o)
                for o in self._near(player, _REACH)
                if moved.get(o, -_REST) + _REST <= step
            ]
            if not swaps:
                continue
            more, *_, other = min(swaps)
            self._swap(player, other)
            moved[player] = moved[other] = step
            for touched in self.tables[self.at[player]] + self.tables[self.at[other]]:
                knows = self._knows(touched, self.at[touched])
                (troubled.add if knows else troubled.discard)(touched)
            repeats += more
            if repeats < fewest:
                fewest, best = repeats, [tuple(table) for table in self.tables]
        self._lay(best)

    def gather_like_scores(self) -> None:
        for _ in range(3):
            for player in list(self.at):
                for other in list(self._near(player, _REACH // 4)):
                    closer = self._more_spread(player, other) < -1e-9
                    if closer and self._more_repeats(player, other) <= 0:
                        self._swap(player, other)
                        break

    def share_first_seats(self, firsts: Mapping[int, int]) -> None:
        """Swaps players of equal points, so that each table has one whose turn it is to start."""

        def least(table: int) -> int:
            return min(firsts[player] for player in self.tables[table])

        def rest(player: int) -> int:
            others = (firsts[each] for each in self.tables[self.at[player]] if each != player)
            return min(others)

        fewest = min(firsts.values(), default=0)
        for player in list(self.at):
            if (here := least(self.at[player])) == fewest:
                continue
            for other in self._near(player, _REACH):
                spare = self.points[other] == self.points[player] and firsts[other] < here
                if spare and rest(other) < here and self._more_repeats(player, other) <= 0:
                    self._swap(player, other)
                    break

    def _lay(self, tables: Sequence[Lineup]) -> None:
        self.tables = [list(table) for table in tables]
        self.totals = [sum(self.points[player] for player in table) for table in tables]
        self.at = {player: number for number, table in enumerate(tables) for player in table}

    def _near(self, player: int, reach: int) -> Iterator[int]:
        own = self.at[player]
        for table in self.tables[max(0, own - reach) : own] + self.tables[own + 1 :][:reach]:
            yield from table

    def _knows(self, player: int, table: int) -> int:
        met = self.met[player]
        return sum([met.get(other, 0) for other in self.tables[table]])

    def _more_repeats(self, a: int, b: int) -> int:
        here, there = self.at[a], self.at[b]
        after = self._knows(a, there) + self._knows(b, here) - 2 * self.met[a][b]
        return after - self._knows(a, here) - self._knows(b, there)

    def _more_spread(self, a: int, b: int) -> float:
        """The change in the summed squares of each player's distance from their table's mean."""
        gain = self.points[b] - self.points[a]
        here, there = self.at[a], self.at[b]
        return -gain * (
            (2 * self.totals[here] + gain) / len(self.tables[here])
            - (2 * self.totals[there] - gain) / len(self.tables[there])
        )

    def _swap(self, a: int, b: int) -> None:
        for leaving, coming in ((a, b), (b, a)):
            table = self.tables[self.at[leaving]]
            table[table.index(leaving)] = coming
            self.totals[self.at[leaving]] += self.points[coming] - self.points[leaving]
        self.at[a], self.at[b] = self.at[b], self.at[a]
