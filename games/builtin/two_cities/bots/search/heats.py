"""Moves run in heats. The few that might still be best go on, to be tried in more worlds."""

from collections.abc import Sequence
from math import hypot, sqrt
from random import Random
from time import monotonic

import numpy as np

from games.builtin.two_cities.bots.search.masks import Floats
from games.builtin.two_cities.bots.search.rollouts import Rollouts
from games.builtin.two_cities.rules.moves import Move
from games.builtin.two_cities.rules.view import View
from games.sdk import Appraisal, Situation

HEATS = {"pick": ((21, 24), (6, 72), (3, 160)), "place": ((64, 6), (8, 24), (3, 64))}
"""For each heat, the most moves that run in it, and in how many worlds."""
FEWEST_WORLDS = 2
GUARD_SECONDS = 2.0
DECISIVE = 5.0
"""Beyond a lead or a lag of about this, further points change the winner less and less."""
MISJUDGED = 0.3
"""An allowance for what more worlds cannot fix: the network's error, and guesses about others."""


class Race:
    def __init__(self, moves: Sequence[Move]) -> None:
        self.leads: dict[Move, Floats] = {move: np.zeros(0, np.float32) for move in moves}
        self.best = moves[0]

    def record(self, moves: Sequence[Move], leads: Floats) -> None:
        for move, row in zip(moves, leads, strict=True):
            self.leads[move] = np.hstack([self.leads[move], row])
        self.best = max(moves, key=lambda move: float(_use(self.leads[move]).mean()))

    def gap(self, move: Move) -> tuple[float, float]:
        """How far it is behind the best, and the standard error, over the worlds that both ran."""
        own = self.leads[move]
        best = self.leads[self.best][: len(own)]
        # Back into points, by what a point is of use about here.
        middle = (own + best) / 2
        gaps = (_use(best) - _use(own)) / (_use(middle + 0.5) - _use(middle - 0.5)).mean()
        return max(float(gaps.mean()), 0.0), float(gaps.std(ddof=1)) / sqrt(len(gaps))

    def contenders(self, moves: Sequence[Move], most: int) -> list[Move]:
        gaps = {move: self.gap(move) for move in moves}
        close = [move for move, (gap, error) in gaps.items() if gap <= 2.5 * error + 0.1]
        return sorted(close, key=lambda move: (move != self.best, gaps[move]))[:most]


def appraise(now: Situation[View, Move], rng: Random, kept: Sequence[Move]) -> list[Appraisal]:
    """Every legal move, best first. Those to be kept run in every heat."""
    began, rollouts = monotonic(), Rollouts(now, rng)
    # The first of equals wins, and should not always be the top left one.
    running = rng.sample(now.legal, len(now.legal))
    race = Race(running)
    for heat, (most, worlds) in enumerate(HEATS[now.view.phase]):
        if heat:
            running = list(dict.fromkeys([*race.contenders(running, most), *kept]))
            if len(running) == 1 or monotonic() - began > GUARD_SECONDS:
                break
        race.record(
            running, rollouts.leads(running, max(round(worlds * now.effort), FEWEST_WORLDS))
        )

    lead = float(race.leads[race.best].mean())
    allowance = MISJUDGED * sqrt(1 - now.view.step / now.view.steps)

    def appraisal(move: Move) -> Appraisal:
        gap, error = race.gap(move)
        return Appraisal(move, lead - gap, 0.0 if move == race.best else hypot(error, allowance))

    return sorted(map(appraisal, race.leads), key=lambda a: (a.move != race.best, -a.value))


def _use(leads: Floats) -> Floats:
    """Mostly the odds of winning, and a little the margin, so that no match is given up."""
    use: Floats = 0.2 * leads + 0.8 * DECISIVE * np.tanh(leads / DECISIVE)
    return use
