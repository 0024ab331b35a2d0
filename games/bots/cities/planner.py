"""A bot that takes the move which gains the most points and progress."""

from dataclasses import dataclass
from random import Random

from games.bots.protocol import Situation
from games.rules.cities.moves import Discard, Move, Take
from games.rules.cities.view import View


@dataclass(frozen=True)
class Planner:
    whim: float
    """By how many points it misjudges a move, as a standard deviation."""

    def __call__(self, now: Situation[View, Move], rng: Random) -> Move:
        view = now.view
        gains: dict[Move, float] = {p.move: p.gain + sum(p.progress) for p in view.previews}
        offers: dict[str | None, int] = {card.id: card.points for card in view.offers}
        for move in now.legal:
            if isinstance(move, Take):
                items = view.market[move.row][move.slot].items
                gains[move] = offers.get(items[0], len(items))
        moves = [move for move in now.legal if not isinstance(move, Discard)]
        return max(moves, key=lambda move: rng.gauss(gains.get(move, 0), self.whim))
