"""How long a Swiss round takes to pair, and how often players meet again.

python -m benchmarks.swiss [--players 1000] [--seats 4] [--rounds 7] [--events 100]

Results are drawn at random, with the better seeds a little more likely to win.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from leaderboards.competitions import points
from leaderboards.competitions.sittings import Lineup, Round, Sitting, each
from leaderboards.events import swiss


def played(tables: Sequence[Lineup], chance: random.Random) -> Round:
    def sitting(lineup: Lineup) -> Sitting:
        if len(lineup) == 1:
            return Sitting(lineup, "bye")
        scores = tuple(chance.randint(30, 60) + 8 // (1 + player // 16) for player in lineup)
        places = tuple(1 + sum(other > score for other in scores) for score in scores)
        return Sitting(lineup, "counted", places, scores, (False,) * len(lineup), "match")

    return [sitting(lineup) for lineup in tables]


def next_round(players: Sequence[int], seats: int, rounds: Sequence[Round]) -> list[Lineup]:
    earned = points.by_table(each(rounds), points.usual_prizes(seats))
    table, here = points.standings(players, earned), set(players)
    scores = {row.who: float(row.points) for row in table if row.who in here}
    return swiss.pair(list(scores), scores, seats, rounds)


def event(players: int, seats: int, length: int, seed: int) -> Iterator[tuple[float, int]]:
    """For each round, the seconds that ranking and pairing took, and the repeats so far."""
    chance = random.Random(seed)
    rounds: list[Round] = []
    for _ in range(length):
        began = time.perf_counter()
        tables = next_round(range(players), seats, rounds)
        seconds = time.perf_counter() - began
        rounds.append(played(tables, chance))
        met = Counter(pair for s in each(rounds) for pair in combinations(sorted(s.lineup), 2))
        yield seconds, met.total() - len(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in {"players": 1000, "seats": 4, "rounds": 7, "events": 100}.items():
        parser.add_argument(f"--{name}", type=int, default=usual)
    asked = parser.parse_args()
    rounds = list(event(asked.players, asked.seats, asked.rounds, seed=0))
    print(
        f"{asked.players} players, {asked.seats} seats, {asked.rounds} rounds: the slowest took"
        f" {max(seconds for seconds, _ in rounds):.2f} s (aim: under 2), {rounds[-1][1]} repeats"
    )
    repeats = sum(list(event(64, 4, 5, seed))[-1][1] for seed in range(asked.events))
    print(f"64 players, 4 seats, 5 rounds: {repeats} repeats in {asked.events} events (aim: none)")


if __name__ == "__main__":
    main()
