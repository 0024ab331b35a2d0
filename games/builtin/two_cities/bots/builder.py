"""A bot that takes whichever move its taste values most."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from games.builtin.two_cities.bots.conventions import place_politely
from games.builtin.two_cities.bots.plans import Plans
from games.builtin.two_cities.bots.tastes import Taste
from games.builtin.two_cities.rules.moves import Move, Pick, Place
from games.builtin.two_cities.rules.view import View
from games.sdk import Situation


@dataclass(frozen=True)
class Builder:
    taste: Callable[[View], Taste]
    whim: float = 0.0
    """By how many points it misjudges a pick, as a standard deviation."""

    def __call__(self, now: Situation[View, Move], rng: Random) -> Move | None:
        plans = Plans(now.view, now.seat, self.taste(now.view))
        # The first of equals wins, and should not always be the top left one.
        moves = rng.sample(now.legal, len(now.legal))
        if picks := [move for move in moves if isinstance(move, Pick)]:
            return max(picks, key=lambda pick: rng.gauss(plans.pick(pick), self.whim))
        return place_politely(now, {m: plans.place(m) for m in moves if isinstance(m, Place)})
