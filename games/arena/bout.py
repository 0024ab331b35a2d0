"""One match between bots, which its seed fixes from the deal to the last move."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from time import perf_counter_ns
from typing import Any

import msgspec

from games.bots.protocol import situation
from games.bots.registry import bots_of
from games.rules.places import places
from games.rules.protocol import Outcome
from games.rules.registry import GAMES

LONGEST_MATCH = 10_000


class ArenaError(Exception):
    pass


@dataclass(frozen=True)
class Bout:
    game: str
    levels: tuple[str, ...]
    """By seat."""
    seed: str
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Played:
    outcomes: Sequence[Outcome]
    thinking: Sequence[Counter[int]]
    """For each seat, how many of its moves took each number of microseconds."""

    @property
    def wins(self) -> list[float]:
        """Each seat's part of the one win."""
        ranks = places(self.outcomes)
        return [(place == 1) / ranks.count(1) for place in ranks]


def play(bout: Bout) -> Played:
    rules, bots = GAMES[bout.game].rules, bots_of(bout.game)
    seats = range(len(bout.levels))
    everyone, chance = frozenset(seats), [Random(f"{bout.seed}/{seat}") for seat in seats]
    thinking: list[Counter[int]] = [Counter() for _ in seats]

    def moved(state: Any) -> Any:
        for seat in rules.awaiting(state):
            now = situation(rules, state, seat, everyone)
            began = perf_counter_ns()
            move = bots[bout.levels[seat]](now, chance[seat])
            if move is not None:
                thinking[seat][(perf_counter_ns() - began) // 1000] += 1
                return rules.apply(state, seat, move)
        raise ArenaError(f"Every bot is waiting for another in match {bout.seed}.")

    deal = hashlib.sha256(bout.seed.encode()).digest()
    state = rules.start(deal, len(seats), msgspec.convert(bout.options, rules.options_type))
    for _ in range(LONGEST_MATCH):
        if not rules.awaiting(state):
            return Played(rules.result(state), thinking)
        state = moved(state)
    raise ArenaError(f"Match {bout.seed} has not ended after {LONGEST_MATCH:,} moves.")
