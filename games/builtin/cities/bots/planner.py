"""A bot that makes whichever move its taste values most."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from games.builtin.cities.bots.drafting import slot_worths, urgency
from games.builtin.cities.bots.plans import Plans
from games.builtin.cities.bots.tastes import Taste
from games.builtin.cities.rules.components import LOTS, Tile
from games.builtin.cities.rules.market import Row
from games.builtin.cities.rules.moves import Choose, Discard, End, Move, Place, Take
from games.builtin.cities.rules.spaces import cell
from games.builtin.cities.rules.view import View
from games.sdk import Situation

T = TypeVar("T")


@dataclass(frozen=True)
class Planner:
    taste: Callable[[View, int, Row | None], Taste]
    whim: float
    """By how many points it misjudges a slot or a tile's place, as a standard deviation."""
    thrift: float
    """The points that a discard must save."""
    breadth: int
    """How many ways to place a batch it keeps in mind."""

    def __call__(self, now: Situation[View, Move], rng: Random) -> Move:
        view, seat = now.view, now.seat
        if End() in now.legal:
            return End()
        if view.phase == "take":
            return self._take(view, seat, rng)
        if view.phase == "choose":
            return self._best({Choose(tile): _promise(tile) for tile in view.starting_tiles}, rng)
        plans = self._plans(view, seat, None)
        if view.current and view.current.row == "tiles":
            return self._best(plans.lays(view.held[0]), rng)
        steps = plans.layout(view.held, self.breadth).steps
        item, space = next((step for step in steps if step[1]), steps[0])
        return Place(item, *cell(space)) if space else Discard(item)

    def _take(self, view: View, seat: int, rng: Random) -> Take:
        rows = [row for row, left in view.seats[seat].takes_left.items() if left]
        worths = {row: slot_worths(view, row, self._plans(view, seat, row)) for row in rows}
        row = self._best({row: urgency(view, seat, row, worths[row]) for row in rows}, rng)
        return Take(row, self._best(worths[row], rng))

    def _plans(self, view: View, seat: int, row: Row | None) -> Plans:
        return Plans(view.seats[seat].city.read(), self.taste(view, seat, row), self.thrift)

    def _best(self, worths: Mapping[T, float], rng: Random) -> T:
        return max(worths, key=lambda choice: rng.gauss(worths[choice], self.whim))


def _promise(tile: Tile) -> float:
    """Of a starting tile, in points. No taste can tell this from so small a city."""
    lots = [letter for letter in tile if letter in LOTS]
    return 1.4 * len(lots) + 0.7 * len(set(lots))
