"""One `strong` bot among OpenSpiel's ISMCTS bots, at equal CPU time a move.

See docs/engineers/bots.md.

Needs the `openspiel` dependency group, and a game whose bots offer `imagine`.
"""

import argparse
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from time import process_time
from typing import Any

from tqdm import tqdm

from benchmarks.openspiel import Searcher
from games import plugins
from games.arena import estimates
from games.arena.bout import Played
from games.arena.report import table
from games.bots.protocol import Situation, situation
from games.bots.registry import bots_of
from games.rules.registry import GAMES


@dataclass
class Clock:
    """The CPU time spent on the moves that were a choice."""

    seconds: float = 0
    moves: int = 0

    @property
    def a_move(self) -> float:
        return self.seconds / max(self.moves, 1)


class Trial:
    def __init__(self, game: str, seats: int, effort: float, seed: int) -> None:
        self.game, self.seats, self.effort, self.seed = game, seats, effort, seed
        self.rules, self.strong = GAMES[game].rules, bots_of(game)["strong"]
        self.ours, self.theirs = Clock(), Clock()
        self.searcher = Searcher(self.rules, plugins.module(game, "bots").imagine)

    def matches(self, count: int) -> Iterator[tuple[int, Played]]:
        """With the seat of `strong`. A first match, which does not count, times that bot."""
        self._play("warm-up", 0)
        self.theirs, self.searcher.simulations = Clock(), 0
        for match in range(count):
            yield match % self.seats, self._play(f"{self.seed}/{match}", match % self.seats)

    def _play(self, seed: str, strong_seat: int) -> Played:
        rules, everyone = self.rules, frozenset(range(self.seats))
        chance = [Random(f"{seed}/{seat}") for seat in range(self.seats)]
        deal = hashlib.sha256(seed.encode()).digest()
        state = rules.start(deal, self.seats, rules.options_type())
        while awaited := rules.awaiting(state):
            for seat in awaited:
                now = replace(situation(rules, state, seat, everyone), effort=self.effort)
                if (move := self._move(now, chance[seat], seat == strong_seat)) is not None:
                    state = rules.apply(state, seat, move)
                    break
        return Played(rules.result(state), ())

    def _move(self, now: Situation[Any, Any], rng: Random, is_strong: bool) -> Any:
        if len(now.legal) == 1:
            return now.legal[0]
        began, clock = process_time(), self.ours if is_strong else self.theirs
        # A search ends with a whole simulation, so it overruns. The excess is its to keep.
        move = self.strong(now, rng) if is_strong else self.searcher(now, rng, self.ours.a_move)
        clock.seconds += process_time() - began
        clock.moves += move is not None
        return move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    able = [game for game in GAMES if hasattr(plugins.module(game, "bots"), "imagine")]
    parser.add_argument("game", choices=able)
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--effort", type=float, default=1.0, help="Of strong, and so of both")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.seats not in (sizes := GAMES[given.game].seats):
        parser.error(f"{given.game} seats {sizes[0]} to {sizes[-1]} bots, not {given.seats}.")
    if given.matches < 1 or not 0 < given.effort <= 1:
        parser.error("Play at least one match, with an effort above 0 and at most 1.")

    trial = Trial(given.game, given.seats, given.effort, given.seed)
    wins, ours, theirs = [], [], []
    progress = tqdm(trial.matches(given.matches), total=given.matches, unit="match")
    for seat, played in progress:
        scores = [float(outcome.score) for outcome in played.outcomes]
        wins.append(played.wins[seat])
        ours.append(scores.pop(seat))
        theirs.append(fmean(scores))
        progress.set_postfix(won=sum(wins))

    def row(name: str, share: str, scores: list[float], clock: Clock) -> list[str]:
        return [name, share, estimates.mean(scores).written(".1f"), f"{1000 * clock.a_move:.0f}"]

    rows = [
        row("strong", estimates.share(wins).written(".0%"), ours, trial.ours),
        row("ISMCTS", f"{(1 - fmean(wins)) / (given.seats - 1):.0%} each", theirs, trial.theirs),
    ]
    print(table(("Bot", "Win share", "Mean score", "CPU ms a move"), rows))
    print(f"ISMCTS ran {trial.searcher.simulations / trial.theirs.moves:.1f} simulations a move.")


if __name__ == "__main__":
    main()
