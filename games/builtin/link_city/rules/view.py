"""What one reader sees. It is built up from what they may know, never cut down from the state."""

from msgspec import Struct
from msgspec.structs import replace

from games.builtin.link_city.rules import city
from games.builtin.link_city.rules.city import City
from games.builtin.link_city.rules.moves import CONES, ConeName
from games.builtin.link_city.rules.places import Tile
from games.builtin.link_city.rules.state import ROUNDS, Guess, Phase, Reveal, State
from games.sdk import Cell, once_a_state


class Spot(Struct, frozen=True):
    x: int
    y: int
    trees: int
    """What a tile there would complete with the tiles now built."""


class ConeView(Struct, frozen=True):
    name: ConeName
    spot: Spot | None
    """Null while it is off the map."""


class View(Struct, frozen=True):
    phase: Phase
    round: int
    rounds: int
    mayor: int
    deputy: int
    city: City
    trees: int
    title: str
    cones: tuple[ConeView, ...]
    spots: tuple[Spot, ...]
    """The free spots that share a side with the city, while a cone or a Bonus tile wants one."""
    hand: tuple[Tile, ...]
    """For the mayor alone, until the plan is confirmed: each tile's face and back."""
    plan: tuple[str, ...]
    """For the mayor alone, during the guess."""
    locations: tuple[str, ...]
    """During the guess: what is to be paired with the cones, sorted."""
    guesses: tuple[Guess, ...]
    misses: tuple[str, ...]
    bonus: str | None
    """The Bonus tile that the mayor is placing."""
    reveals: tuple[Reveal, ...]


def view(state: State, reader: int | None) -> View:
    public = _public(state)
    if reader != state.mayor:
        return public
    return replace(
        public,
        hand=state.hand if state.phase in ("cones", "plan") else (),
        plan=state.plan if state.phase == "guess" else (),
    )


@once_a_state
def _public(state: State) -> View:
    phase, trees = state.phase, city.trees(state.city)

    def spot(cell: Cell) -> Spot:
        return Spot(*cell, len(city.beside(state.city, cell)))

    standing = state.cones if phase in ("cones", "plan", "guess") else (None,) * len(state.cones)
    return View(
        phase=phase,
        round=state.round,
        rounds=ROUNDS,
        mayor=state.mayor,
        deputy=state.deputy,
        city=state.city,
        trees=trees,
        title=city.title(trees),
        cones=tuple(ConeView(CONES[n], spot(at) if at else None) for n, at in enumerate(standing)),
        spots=tuple(map(spot, city.side_spots(state.city))) if phase in ("cones", "bonus") else (),
        hand=(),
        plan=(),
        locations=state.locations if phase == "guess" else (),
        guesses=state.guesses,
        misses=state.misses,
        bonus=state.bonuses[0] if phase == "bonus" else None,
        reveals=state.reveals,
    )
