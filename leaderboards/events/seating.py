"""How many sit at each table, who sits out, and who takes which seat."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice

from leaderboards.competitions.sittings import Lineup, Round, each


def sizes(players: int, seats: int) -> list[int]:
    """As few tables as can be, as even as can be, the larger first. A 1 is a bye."""
    count = -(-players // seats)
    return [players // count + (table < players % count) for table in range(count)]


def cut(players: Sequence[int], seats: int) -> list[Lineup]:
    queue = iter(players)
    return [tuple(islice(queue, size)) for size in sizes(len(players), seats)]


def snake(players: Sequence[int], seats: int) -> list[Lineup]:
    """Deals the best first, to and fro, so that tables are of like strength."""
    tables: list[list[int]] = [[] for _ in sizes(len(players), seats)]
    for number, player in enumerate(players):
        lap, table = divmod(number, len(tables))
        tables[-1 - table if lap % 2 else table].append(player)
    return [tuple(table) for table in tables]


def bye(candidates: Sequence[int], seats: int, rounds: Sequence[Round]) -> int | None:
    """The first of those with the fewest byes, if no smaller tables could seat everyone.

    A latecomer has a match before it has a bye.
    """
    if 1 not in sizes(len(candidates), seats):
        return None
    had = Counter(sitting.lineup[0] for sitting in each(rounds) if sitting.bye)
    paired = {player for sitting in each(rounds) for player in sitting.lineup}
    return min(candidates, key=lambda player: (player not in paired, had[player]))


def seats_had(rounds: Sequence[Round]) -> Counter[tuple[int, int]]:
    """By player and seat."""
    played = (sitting for sitting in each(rounds) if not sitting.bye)
    return Counter((p, seat) for sitting in played for seat, p in enumerate(sitting.lineup))


def seated(tables: Sequence[Lineup], rounds: Sequence[Round]) -> list[Lineup]:
    """The same tables, with each player in a seat that they have had least.

    The first seat can be an advantage, so it is shared out before the others.
    """
    had = seats_had(rounds)

    def repeats(lineup: Sequence[int]) -> tuple[int, int]:
        return had[lineup[0], 0], sum(had[player, seat] ** 2 for seat, player in enumerate(lineup))

    def arrange(number: int, table: Lineup) -> Lineup:
        # Starting from a different turn at each table, the best player is not always first.
        starts = [(number + turn) % len(table) for turn in range(len(table))]
        lineup = list(min((table[start:] + table[:start] for start in starts), key=repeats))
        for a, b in [*combinations(range(len(table)), 2)] * 2:
            swapped = lineup.copy()
            swapped[a], swapped[b] = lineup[b], lineup[a]
            lineup = min(lineup, swapped, key=repeats)
        return tuple(lineup)

    return [arrange(number, table) for number, table in enumerate(tables)]
