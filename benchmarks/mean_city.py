"""The mean city of Between Two Cities, with one level in all seats. See docs/engineers/bots.md."""

import argparse
from statistics import fmean

from games.arena import estimates
from games.arena.bout import Played
from games.arena.contest import Contest
from games.arena.cores import play_all
from games.arena.errors import ArenaError
from games.builtin.two_cities.rules import GAME


def mean_city(played: Played) -> float:
    """The arena gives only each seat's score. Here every city counts, once for each builder."""
    return fmean(city["total"] for seat in played.outcomes for city in seat.breakdown["cities"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", default="strong")
    parser.add_argument("--seats", type=int, default=5)
    parser.add_argument("--matches", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    try:
        contest = Contest(GAME.slug, (given.level,) * given.seats, given.matches, given.seed)
    except ArenaError as error:
        parser.error(str(error))
    bouts = [contest.bout(match) for match in range(given.matches)]
    # The cities of one table share their tiles, so a match is one sample.
    found = estimates.mean([mean_city(played) for played in play_all(bouts)])
    print(f"A mean city of {found.written('.1f')}. Brackets hold a 95% interval.")


if __name__ == "__main__":
    main()
