"""What a move cost, by a game's `Judge`, with the noise of its estimates kept in mind."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from random import Random
from typing import Any

from msgspec import Struct

from games.bots.protocol import Judge, Situation
from games.rules.protocol import AnyRules
from games.rules.replay import Forfeit, Step

ERRORS = 2.5
"""How many standard errors a cost must exceed. Luck alone does so for 1 move in 160."""

LEAST_COST = 0.5
"""The errors say nothing of where the judge itself is wrong, so less than this is let pass."""

MOST_BETTER = 40


class Verdict(Struct, frozen=True):
    best: Any
    cost: float
    error: float
    expected: float
    """The seat's final score, as the judge expects it after the best move."""
    better: tuple[tuple[Any, float], ...] = ()
    """The moves that seemed better than the one made, each with how far it is behind the best."""

    @property
    def flagged(self) -> bool:
        return self.cost >= LEAST_COST and self.cost > ERRORS * self.error


def choices(rules: AnyRules, steps: Iterable[Step], seat: int) -> list[int]:
    """The positions at which the seat chose among several moves, and kept to its choice."""
    kept: list[tuple[int, Any]] = []
    for n, (before, mover, move, after) in enumerate(steps):
        if mover != seat:
            continue
        if isinstance(move, Forfeit):
            break
        if move not in (legal := rules.legal(before, seat)):
            # An optional move that leads back to a choice has taken it back.
            kept = [(at, state) for at, state in kept if state != after]
        elif len(legal) > 1:
            kept.append((n, before))
    return [n for n, _ in kept]


def review(judge: Judge, facing: Situation[Any, Any], chance: Random, move: Any) -> Verdict | None:
    """None where the judge sees no real choice."""
    if not (ranked := judge(facing, chance, move)):
        return None
    best, expected = ranked[0].move, ranked[0].value
    if best == move:
        return Verdict(best, 0, 0, expected)
    ahead = list(takewhile(lambda each: each.move != move, ranked))
    better = tuple((each.move, expected - each.value) for each in ahead[:MOST_BETTER])
    # The best of many noisy estimates owes some of its lead to luck. So the first look only
    # names the rival, and the cost comes from a second, on fresh chance.
    again = judge(replace(facing, legal=(best, move)), chance, move)
    rival, own = (next((each for each in again if each.move == m), None) for m in (best, move))
    if rival is None or own is None:
        # The judge has lost interest in its own choice, so all of the first gap is in doubt.
        gap = ranked[0].value - next(each.value for each in ranked if each.move == move)
        return Verdict(best, gap, gap, expected, better)
    # Each error is of the gap to the leader, so their sum bounds that of the gap between them.
    error = sum(each.error for each in (rival, own) if each is not again[0])
    return Verdict(best, max(0, rival.value - own.value), error, expected, better)
