"""Moves run in heats. The few that might still be best go on, to be tried in more worlds."""

from collections.abc import Sequence
from math import hypot, sqrt
from random import Random

import numpy as np

from games.builtin.two_cities.bots.search.rollouts import Rollouts
from games.builtin.two_cities.bots.search.standing import Standing
from games.builtin.two_cities.rules.moves import Move, Place
from games.builtin.two_cities.rules.view import View
from games.sdk import Appraisal, Situation

HEATS = {"pick": ((21, 24), (6, 72), (3, 160)), "place": ((64, 14), (6, 48), (3, 128))}
"""For each heat, the most moves that run in it, and in how many worlds."""
BY_ROUND = {1: 0.6, 2: 2.0, 3: 2.5}
"""What those worlds are multiplied by. In the first round each costs most, and tells least."""
FEWEST_WORLDS = 2
SHORTLIST = 8
"""How many of the placements in each city are played beyond this turn."""
MISJUDGED = 0.3
"""An allowance for what more worlds cannot fix: the network's error, and guesses about others."""


class Race:
    def __init__(self, moves: Sequence[Move]) -> None:
        self.runs = {move: Standing(*np.zeros((3, 0), np.float32)) for move in moves}
        self.best = moves[0]

    def record(self, moves: Sequence[Move], standings: Standing) -> None:
        for move, run in zip(moves, np.stack(standings, 1), strict=True):
            self.runs[move] = Standing(*np.hstack([self.runs[move], run]))
        self.best = max(moves, key=lambda move: float(self.runs[move].aim.mean()))

    def gap(self, move: Move) -> tuple[float, float]:
        """How far it is behind the best, and the standard error, over the worlds that both ran."""
        own, best = self.runs[move], self.runs[self.best]
        worlds = len(own.aim)
        # Back into points, by what a point is of use about here.
        gaps = (best.aim[:worlds] - own.aim) / ((own.slope + best.slope[:worlds]).mean() / 2)
        return max(float(gaps.mean()), 0.0), float(gaps.std(ddof=1)) / sqrt(worlds)

    def contenders(self, moves: Sequence[Move], most: int) -> list[Move]:
        gaps = {move: self.gap(move) for move in moves}
        close = [move for move, (gap, error) in gaps.items() if gap <= 2.5 * error + 0.03]
        return sorted(close, key=lambda move: (move != self.best, gaps[move]))[:most]


def appraise(
    now: Situation[View, Move], rng: Random, kept: Sequence[Move], every: bool
) -> list[Appraisal]:
    """`every` legal move or only the likely ones, best first. Those kept run in every heat."""
    rollouts = Rollouts(now, rng)
    # The first of equals wins, and should not always be the top left one.
    running = rng.sample(now.legal, len(now.legal))
    if not every and now.view.phase == "place" and rollouts.later_steps:
        running = list(dict.fromkeys([*_shortlist(rollouts, running), *kept]))
    race, scale = Race(running), now.effort * BY_ROUND[now.view.round]
    for heat, (most, worlds) in enumerate(HEATS[now.view.phase]):
        if heat:
            running = list(dict.fromkeys([*race.contenders(running, most), *kept]))
            if len(running) == 1:
                break
        race.record(running, rollouts.standings(running, max(round(worlds * scale), FEWEST_WORLDS)))

    score = float(race.runs[race.best].score.mean())
    allowance = MISJUDGED * sqrt(1 - now.view.step / now.view.steps)

    def appraisal(move: Move) -> Appraisal:
        gap, error = race.gap(move)
        return Appraisal(move, score - gap, 0.0 if move == race.best else hypot(error, allowance))

    return sorted(map(appraisal, race.runs), key=lambda a: (a.move != race.best, -a.value))


def _shortlist(rollouts: Rollouts, moves: Sequence[Move]) -> list[Move]:
    """The best few in each city, by how the turn would end."""
    aims = rollouts.standings(moves, 4, far=False).aim.mean(1)
    by_city: dict[int, list[Move]] = {}
    for number in np.argsort(-aims, kind="stable"):
        if isinstance(move := moves[number], Place):
            by_city.setdefault(move.city, []).append(move)
    return [move for ranked in by_city.values() for move in ranked[:SHORTLIST]]
