"""A bot that takes each role as it comes round."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from games.builtin.link_city.bots import builder, deputy, guesser, mayor
from games.builtin.link_city.bots.sense import Sense, load
from games.builtin.link_city.rules.moves import Bonus, Miss, Move
from games.builtin.link_city.rules.view import View
from games.sdk import Cell, Situation


@dataclass(frozen=True)
class Citizen:
    table: str
    sides: mayor.Merit
    cones: Callable[[deputy.Survey, Random], Cell]
    foresight: bool

    def sense(self, now: Situation[View, Move]) -> Sense:
        """On a bot mayor's own table, a bot's vote would give the plan away."""
        reads_a_bot = now.view.mayor != now.seat and now.view.mayor in now.bots
        return load("second" if reads_a_bot else self.table)

    def __call__(self, now: Situation[View, Move], chance: Random) -> Move | None:
        view, sense = now.view, self.sense(now)
        match view.phase:
            case "cones":
                return deputy.next_cone(view, self.cones(deputy.Survey(sense, view), chance))
            case "plan":
                return mayor.plan(sense, view, self.sides, chance)
            case "guess" if view.guesses[now.seat].voted:
                return guesser.settle(sense, now, chance)
            case "guess":
                return guesser.vote(sense, now, chance)
            case "misses":
                misses = [move for move in now.legal if isinstance(move, Miss)]
                return builder.miss(sense, view, misses, self.foresight, chance)
        bonuses = [move for move in now.legal if isinstance(move, Bonus)]
        return builder.bonus(view, bonuses, self.foresight, chance)
