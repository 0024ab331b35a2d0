"""Our rules as OpenSpiel sees a game, and its own `ISMCTSBot` seated at them."""

from collections.abc import Callable
from random import Random
from time import process_time
from types import SimpleNamespace
from typing import Any

import msgspec
import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from games.bots.protocol import Situation
from games.rules.protocol import AnyRules

Imagine = Callable[[Situation[Any, Any], Random], Any]

EXPLORATION = 0.25
POINTS = 50
"""The lead that makes a return of 1. With so few simulations, a lead says more than a win."""

_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)


class Position:
    """What `ISMCTSBot` asks of a state. An action is an index into the legal moves, and seats that
    move at once go one by one, the searcher first."""

    def __init__(self, rules: AnyRules, state: Any, searcher: int, at_root: bool = True) -> None:
        self.rules, self.state, self.searcher, self.at_root = rules, state, searcher, at_root
        self._settle()

    def _settle(self) -> None:
        awaited = self.rules.awaiting(self.state)
        self.seat = self.searcher if self.searcher in awaited else next(iter(awaited), -1)
        self.moves = self.rules.legal(self.state, self.seat) if awaited else ()

    def get_game(self) -> Any:
        return SimpleNamespace(get_type=lambda: _TYPE)

    def clone(self) -> "Position":
        return Position(self.rules, self.state, self.searcher, self.at_root)

    def current_player(self) -> int:
        return self.seat

    def is_terminal(self) -> bool:
        return not self.moves

    def is_chance_node(self) -> bool:
        return False

    def legal_actions(self, seat: int | None = None) -> list[int]:
        return list(range(len(self.moves)))

    def apply_action(self, action: int) -> None:
        self.state = self.rules.apply(self.state, self.seat, self.moves[action])
        self.at_root = False
        self._settle()

    def information_state_string(self) -> bytes:
        """Every sampled root is the same information state, so it needs no costly view."""
        if self.at_root:
            return b""
        return msgspec.json.encode((self.rules.view(self.state, self.seat), self.moves))

    def returns(self) -> list[float]:
        scores = [outcome.score for outcome in self.rules.result(self.state)]
        return [(own - max(scores[:n] + scores[n + 1 :])) / POINTS for n, own in enumerate(scores)]


class _Dice(np.random.RandomState):
    """NumPy's `choice` from a list takes as long as a move does, which would cost simulations."""

    def choice(self, options: Any, p: Any = None) -> Any:  # type: ignore[override]
        if p is None:
            return options[int(self.random_sample() * len(options))]
        return super().choice(options, p=p)


class Searcher:
    def __init__(self, rules: AnyRules, imagine: Imagine) -> None:
        self.rules, self.imagine, self.simulations = rules, imagine, 0

    def __call__(self, now: Situation[Any, Any], rng: Random, seconds: float) -> Any:
        """`ISMCTSBot` counts simulations, so this runs the loop of its `run_search` on a clock."""
        deadline, dice = process_time() + seconds, _Dice(rng.getrandbits(32))
        bot = ismcts.ISMCTSBot(
            game=None,
            evaluator=mcts.RandomRolloutEvaluator(random_state=dice),
            uct_c=EXPLORATION,
            max_simulations=2,
            random_state=dice,
            # Counts of visits would mostly tie.
            final_policy_type=ismcts.ISMCTSFinalPolicyType.MAX_VALUE,
        )

        def sampled(*_: Any) -> Position:
            self.simulations += 1
            return Position(self.rules, self.imagine(now, rng), now.seat)

        bot.set_resampler(sampled)
        root = Position(self.rules, self.imagine(now, rng), now.seat)
        bot.run_search(root)
        while process_time() < deadline:
            bot.run_simulation(bot.sample_root_state(root))
        actions, odds = zip(*bot.get_final_policy(root, bot.lookup_node(root)), strict=True)
        return now.legal[dice.choice(actions, p=odds)]
