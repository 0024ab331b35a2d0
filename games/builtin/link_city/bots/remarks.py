"""Why a bot chose as it did, as data for the board to put into words."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.builtin.link_city.bots.pairings import Clues, clues_at, cone_cells
from games.builtin.link_city.bots.sense import Sense
from games.builtin.link_city.rules.moves import Bonus, Miss, Move, Plan, Settle, Vote
from games.builtin.link_city.rules.view import View


class Remark(Struct, frozen=True):
    about: Literal["vote", "plan"]
    location: str
    beside: tuple[str, ...]
    """The one or two neighbours that speak for it. None do if it is only a guess."""


def justify(sense: Sense, view: View, move: Move) -> Remark | None:
    """The strongest link in a pairing. That of a plan is for the mayor's eyes only."""
    if not isinstance(move, Plan | Vote | Settle):
        return None
    clues = [clues_at(view.city, cell) for cell in cone_cells(view)]
    return _surest("vote", sense, list(zip(move.pairing, clues, strict=True)))


def explain(sense: Sense, view: View, move: Move) -> Remark | None:
    """A vote as it is cast. A plan with the mayor's first move after the reveal, never before."""
    if isinstance(move, Vote):
        return justify(sense, view, move)
    if not isinstance(move, Miss | Bonus):
        return None
    reveal = view.reveals[-1]
    if len(view.misses) < len(reveal.plan) - reveal.matches:
        return None
    then = tuple(place for place in view.city if place.round < view.round)
    planned = [
        (name, clues_at(then, cell))
        for name, cell in zip(reveal.plan, reveal.cones, strict=True)
        if reveal.perfect or name in view.misses
    ]
    return _surest("plan", sense, planned)


def _surest(
    about: Literal["vote", "plan"], sense: Sense, placed: Sequence[tuple[str, Clues]]
) -> Remark:
    name, clues = max(placed, key=lambda each: sense.fit(*each))
    closest = sorted(clues, key=lambda clue: -sense.between(name, clue))[:2]
    return Remark(about, name, tuple(clue for clue in closest if sense.between(name, clue) > 0))
