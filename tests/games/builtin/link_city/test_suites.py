"""The suites of `games.testing`, run on Link City."""

from pathlib import Path

from msgspec.structs import replace

from games.builtin.link_city.rules.places import BONUSES, LOCATIONS
from games.testing import Bots, Conformance, Golden, Secrecy


def scramble(state, reader, rng):
    """Redraws the tiles to come, the Bonus stack and, but for the mayor, the hand and the plan."""
    is_mayor = reader == state.mayor
    unseen = [name for name in LOCATIONS if name not in state.locations]
    fresh = iter(rng.sample(unseen, len(unseen)))
    draws = [[(next(fresh), next(fresh)) for _ in drawn] for drawn in state.draws]
    hand, plan = state.hand, state.plan
    if state.phase == "guess" and not is_mayor:
        hand = [(face, next(fresh)) for face in rng.sample(state.locations, len(hand))]
        plan = tuple(rng.sample(plan, len(plan)))
    if is_mayor or state.phase == "guess":
        draws[state.round - 1][: len(hand)] = hand
    shown = state.bonuses[: state.phase == "bonus"]
    bonuses = (*shown, *rng.sample(BONUSES, len(state.bonuses) - len(shown)))
    return replace(state, draws=tuple(map(tuple, draws)), plan=plan, bonuses=bonuses)


class TestSuites(Conformance, Secrecy, Bots, Golden):
    game = "link-city"
    scramble = staticmethod(scramble)
    golden = Path(__file__).with_name("golden")
