"""Where the mayor puts misses and Bonus tiles."""

from collections.abc import Sequence
from random import Random

from games.builtin.link_city.bots.choosing import best, room
from games.builtin.link_city.bots.sense import Sense
from games.builtin.link_city.rules.city import Place, beside
from games.builtin.link_city.rules.moves import Bonus, Miss
from games.builtin.link_city.rules.view import View

LATER = 3.0
"""How many later cones gain or lose by the room that a Bonus tile leaves."""


def miss(sense: Sense, view: View, moves: Sequence[Miss], foresight: bool, chance: Random) -> Miss:
    """Near its like, for clear clues on the spots between. With foresight, room comes first."""
    cells = {(move.x, move.y) for move in moves}
    left = {cell: room(view.city, [cell]) if foresight else 0.0 for cell in cells}

    def worth(move: Miss) -> tuple[float, float]:
        near = [p.name for p in view.city if abs(p.x - move.x) == abs(p.y - move.y) == 1]
        return left[move.x, move.y], sense.fit(move.location, near)

    return best(moves, worth, chance)


def bonus(view: View, moves: Sequence[Bonus], foresight: bool, chance: Random) -> Bonus:
    """For its own trees. With foresight, also for the spots that it opens and its line closes."""
    later = LATER if foresight and view.round < view.rounds else 0.0

    def worth(move: Bonus) -> float:
        tile = Place(view.bonus or "", move.x, move.y, "bonus", facing=move.facing)
        return len(beside(view.city, tile.cell)) + later * room((*view.city, tile))

    return best(moves, worth, chance)
