"""Measures the balance of Cities by self-play of `normal` bots.

docs/engineers/tuning.md has the method.
"""

import argparse
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from statistics import median

from games.arena import estimates
from games.arena.bout import Bout, Played
from games.arena.contest import MOST_MATCHES
from games.arena.cores import play_all
from games.arena.report import table
from games.builtin.cities.rules import GAME
from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.objectives import BOARDS

REACHED = (0.25, 0.95)
OF_THE_MEDIAN = (0.5, 2.0)
FROM_EVEN = 0.05


def bouts(seats: int, matches: int, seed: int, boards: Sequence[str]) -> list[Bout]:
    """The boards take turns, so that each objective is measured as often as any other."""
    return [
        Bout(GAME.slug, ("normal",) * seats, f"{seed}/{seats}/{match}", {"board": board})
        for match, board in enumerate(islice(cycle(boards), matches))
    ]


def objectives(matches: Sequence[Played]) -> str:
    reached = defaultdict(list)
    for match in matches:
        seats = [outcome.breakdown for outcome in match.outcomes]
        for number, objective in enumerate(BOARDS[seats[0]["board"]]):
            reached[objective].append(any(seat["objectives"][number] for seat in seats))
    rows = []
    for objective, sample in reached.items():
        share = estimates.share(sample)
        verdict = _verdict(share.value, *REACHED)
        rows.append((objective.id, str(objective.need), share.written(".0%"), verdict))
    return table(("Objective", "Need", "Reached by someone", "Aim"), rows)


def cards(matches: Sequence[Played]) -> str:
    earned = defaultdict(list)
    for match in matches:
        for outcome in match.outcomes:
            for card, points in outcome.breakdown["card_points"].items():
                earned[card].append(points)
    means = {card: estimates.mean(earned[card]) for card in CARDS if card in earned}
    middle = median(mean.value for mean in means.values())
    rows = [
        (
            card,
            str(CARDS[card].points),
            mean.written(".1f"),
            f"{mean.value / middle:.2f}",
            _verdict(mean.value / middle, *OF_THE_MEDIAN),
        )
        for card, mean in means.items()
    ]
    return table(("Card", "Pays", "Mean points", "Of the median", "Aim"), rows)


def seats(by_size: Mapping[int, Sequence[Played]]) -> str:
    rows = []
    for size, matches in by_size.items():
        for seat in range(size):
            share = estimates.share([match.wins[seat] for match in matches])
            verdict = _verdict(share.value - 1 / size, -FROM_EVEN, FROM_EVEN)
            rows.append((str(size), str(seat + 1), share.written(".1%"), verdict))
    return table(("Seats", "Seat", "Win share", "Aim"), rows)


def _verdict(value: float, least: float, most: float) -> str:
    return "too low" if value < least else "too high" if value > most else "met"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=320, help="For each number of seats")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seats", type=int, nargs="+", choices=GAME.seats, default=GAME.seats)
    parser.add_argument("--boards", nargs="+", choices=BOARDS, default=list(BOARDS))
    given = parser.parse_args()
    if not 1 <= given.matches <= MOST_MATCHES:
        parser.error(f"Play 1 to {MOST_MATCHES:,} matches, not {given.matches}.")
    by_size = {
        size: list(play_all(bouts(size, given.matches, given.seed, given.boards)))
        for size in given.seats
    }
    if full := by_size.get(4):
        print(objectives(full), cards(full), sep="\n\n", end="\n\n")
    print(seats(by_size))


if __name__ == "__main__":
    main()
