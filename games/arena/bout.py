"""One match between bots, which its seed fixes from the deal to the last move."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from time import perf_counter_ns
from typing import Any

import msgspec

from games.arena import outside
from games.arena.errors import ArenaError
from games.bots.protocol import situation
from games.bots.registry import bots_of
from games.rules.places import places
from games.rules.protocol import Outcome
from games.rules.registry import GAMES

LONGEST_MATCH = 10_000


@dataclass(frozen=True)
class Bout:
    game: str
    levels: tuple[str, ...]
    """By seat: a built-in bot's level, or `module:function`."""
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
    chance = [Random(f"{bout.seed}/{seat}") for seat in seats]
    guests = outside.seat(bout.game, bout.levels, bout.seed)
    # Built-in bots treat a program with an account as they do a person.
    built_in = frozenset(seats) - {seat for seat, bot in guests.items() if bot.takes_envelope}
    thinking: list[Counter[int]] = [Counter() for _ in seats]

    def moved(state: Any) -> Any:
        for seat in (awaiting := rules.awaiting(state)):
            now, guest = situation(rules, state, seat, built_in), guests.get(seat)
            given = guest.arguments(now, chance[seat], awaiting) if guest else (now, chance[seat])
            began = perf_counter_ns()
            move = (guest or bots[bout.levels[seat]])(*given)
            if move is not None:
                thinking[seat][(perf_counter_ns() - began) // 1000] += 1
                return (guest or rules).apply(state, seat, move)
        raise ArenaError(f"Every bot is waiting for another in match {bout.seed}.")

    deal = hashlib.sha256(bout.seed.encode()).digest()
    state = rules.start(deal, len(seats), msgspec.convert(bout.options, rules.options_type))
    for _ in range(LONGEST_MATCH):
        if not rules.awaiting(state):
            return Played(rules.result(state), thinking)
        state = moved(state)
    raise ArenaError(f"Match {bout.seed} has not ended after {LONGEST_MATCH:,} moves.")
