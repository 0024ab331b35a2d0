"""Fits a game's luck, the `beta` of its ratings, and its bots' ratings to their results.

See docs/engineers/tuning.md.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations, permutations
from math import exp, log1p, sqrt
from random import Random
from statistics import quantiles

from games.arena.bout import Bout
from games.arena.contest import MOST_MATCHES
from games.arena.cores import play_all
from games.arena.report import table
from games.bots.registry import bots_of
from games.rules.places import places
from games.rules.registry import GAMES
from leaderboards.ratings.skill import Skill, fixed

Duels = Counter[tuple[str, str]]
"""Twice how often a seat of one level finished above a seat of another. A tie is one for each."""
Skills = Mapping[str, Skill]

ANCHOR = "normal"


def duels(levels: Sequence[str], ranks: Sequence[int]) -> Duels:
    found: Duels = Counter()
    for (level, rank), (other, its) in permutations(zip(levels, ranks, strict=True), 2):
        if level != other:
            found[level, other] += (rank <= its) + (rank < its)
    return found


def surprise(one: Skill, other: Skill, luck: float) -> float:
    """Minus the logarithm of the chance that the rating model gives `one` of finishing above."""
    return log1p(exp((other.mu - one.mu) / sqrt(one.sigma**2 + other.sigma**2 + 2 * luck**2)))


def misfit(seen: Duels, skills: Skills, luck: float) -> float:
    return sum(n * surprise(skills[one], skills[other], luck) for (one, other), n in seen.items())


def lowest(cost: Callable[[float], float], low: float, high: float) -> float:
    """Of a function with one dip."""
    while high - low > 0.01:
        third = (high - low) / 3
        low, high = (
            (low, high - third) if cost(low + third) < cost(high - third) else (low + third, high)
        )
    return low


def skills_of(game: str) -> Skills:
    return {level: fixed(GAMES[game].bot_ratings[level]) for level in bots_of(game)}


def fit_luck(seen: Duels, skills: Skills) -> float:
    """Results tell only gaps of skill over luck, so the levels' fixed ratings set the scale."""
    return lowest(lambda luck: misfit(seen, skills, luck), 1, 100)


def fit_rating(seen: Duels, level: str, anchor: Skill, luck: float) -> float:
    """The rating that would best explain its results against the anchor alone."""
    direct = Counter({pair: seen[pair] for pair in ((level, ANCHOR), (ANCHOR, level))})

    def cost(mu: float) -> float:
        return misfit(direct, {ANCHOR: anchor, level: anchor._replace(mu=mu)}, luck)

    return anchor._replace(mu=lowest(cost, -100, 150)).shown


def with_interval(figure: Callable[[Duels], float], matches: Sequence[Duels], style: str) -> str:
    """Whole matches are resampled, since the duels of one are not independent."""
    chance = Random(0)
    again = [figure(_total(chance.choices(matches, k=len(matches)))) for _ in range(200)]
    low, *_, high = quantiles(again, n=40)
    return f"{figure(_total(matches)):{style}} ({low:{style}} to {high:{style}})"


def _total(matches: Iterable[Duels]) -> Duels:
    total: Duels = Counter()
    for match in matches:
        total.update(match)
    return total


def play(game: str, seats: int, matches: int, seed: int) -> list[Duels]:
    """Each table has the levels in as even numbers as it can, in random seats."""
    chance, levels = Random(seed), list(bots_of(game))
    bouts = []
    for match in range(matches):
        seated = [levels[(match + seat) % len(levels)] for seat in range(seats)]
        bouts.append(Bout(game, tuple(chance.sample(seated, seats)), f"luck/{seed}/{match}"))
    results = zip(bouts, play_all(bouts), strict=True)
    return [duels(bout.levels, places(played.outcomes)) for bout, played in results]


def report(matches: Sequence[Duels], skills: Skills, luck: float) -> str:
    """Each level's rating is fitted under the luck in use, and the luck under the ratings."""

    def above(weak: str, strong: str) -> list[str]:
        def share(seen: Duels) -> float:
            return seen[strong, weak] / max(seen[strong, weak] + seen[weak, strong], 1)

        foretold = exp(-surprise(skills[strong], skills[weak], luck))
        return [f"{strong} above {weak}", with_interval(share, matches, ".0%"), f"{foretold:.0%}"]

    def rating(level: str) -> list[str]:
        fit = partial(fit_rating, level=level, anchor=skills[ANCHOR], luck=luck)
        return [f"Rating of {level}", with_interval(fit, matches, ".0f"), str(skills[level].shown)]

    rows = [above(*pair) for pair in combinations(skills, 2)]
    rows += [rating(level) for level in skills if level != ANCHOR]
    rows += [["Luck", with_interval(partial(fit_luck, skills=skills), matches, ".1f"), str(luck)]]
    return f"Brackets hold 95% intervals.\n\n{table(('Figure', 'Measured', 'In use'), rows)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=[slug for slug, game in GAMES.items() if game.luck])
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--matches", type=int, default=150)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.seats not in (seats := GAMES[given.game].seats):
        parser.error(f"{given.game} seats {seats[0]} to {seats[-1]} bots, not {given.seats}.")
    if not 1 <= given.matches <= MOST_MATCHES:
        parser.error(f"Play 1 to {MOST_MATCHES:,} matches, not {given.matches}.")
    matches = play(given.game, given.seats, given.matches, given.seed)
    print(report(matches, skills_of(given.game), GAMES[given.game].luck or 0))


if __name__ == "__main__":
    main()
