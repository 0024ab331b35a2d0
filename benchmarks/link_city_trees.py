"""Measures the trees of each level of Link City bots. See docs/engineers/bots.md."""

import argparse
import hashlib
from collections.abc import Sequence
from random import Random

from games.arena import estimates
from games.arena.bout import Bout
from games.arena.contest import MOST_MATCHES
from games.arena.cores import play_all
from games.arena.report import table
from games.bots.registry import bots_of
from games.builtin.link_city.rules import GAME
from games.rules.protocol import Outcome

SEATS = (2, 4)


def at_random(seats: int, seed: str) -> Outcome:
    """Every awaited seat makes any legal move."""
    rules, chance = GAME.rules, Random(seed)
    state = rules.start(hashlib.sha256(seed.encode()).digest(), seats, rules.options_type())
    while awaited := rules.awaiting(state):
        state = rules.apply(state, awaited[0], chance.choice(rules.legal(state, awaited[0])))
    return rules.result(state)[0]


def outcomes(player: str, seats: int, seeds: Sequence[str]) -> list[Outcome]:
    if player == "random":
        return [at_random(seats, seed) for seed in seeds]
    bouts = [Bout(GAME.slug, (player,) * seats, seed) for seed in seeds]
    return [played.outcomes[0] for played in play_all(bouts)]


def row(player: str, matches: int, seed: int) -> list[str]:
    # A deal does not depend on the seats, so each size has seeds of its own.
    samples = [
        outcomes(player, seats, [f"{seed}/{seats}/{match}" for match in range(matches)])
        for seats in SEATS
    ]
    trees = [estimates.mean([outcome.score for outcome in sample]) for sample in samples]
    rounds = [each for sample in samples for match in sample for each in match.breakdown["rounds"]]
    perfect = sum(each["matches"] == each["cones"] for each in rounds) / len(rounds)
    return [player, *(mean.written(".1f") for mean in trees), f"{perfect:.0%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=150, help="For each level and size")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if not 1 <= given.matches <= MOST_MATCHES:
        parser.error(f"Play 1 to {MOST_MATCHES:,} matches, not {given.matches}.")
    heads = ("Play", *(f"Trees, {seats} seats" for seats in SEATS), "Perfect rounds")
    players = ("random", *bots_of(GAME.slug))
    print(table(heads, [row(player, given.matches, given.seed) for player in players]))


if __name__ == "__main__":
    main()
