"""The suites of `games.testing`, run on Cities."""

from pathlib import Path

from msgspec.structs import replace

from games.builtin.cities.rules.market import LAYOUT, STACKS
from games.testing import Bots, Conformance, Golden, Secrecy


def scramble(state, reader, rng):
    """Redraws the rounds to come, and whatever lies or lay face down in a slot that nobody took."""
    taken = {(n // state.round_length, turn.row, turn.slot) for n, turn in enumerate(state.turns)}
    if state.work:
        taken.add((state.round, state.work.row, state.work.slot))

    def redrawn(round_, row, slot):
        items = state.markets[round_][row][slot]
        if (round_, row, slot) in taken:
            return items
        shown = LAYOUT[row][slot][0] if round_ <= state.round else 0
        return (*items[:shown], *rng.choices(STACKS[row], k=len(items) - shown))

    markets = tuple(
        {row: tuple(redrawn(n, row, slot) for slot in range(4)) for row in LAYOUT}
        for n in range(len(state.markets))
    )
    return replace(state, markets=markets)


class TestSuites(Conformance, Secrecy, Bots, Golden):
    game = "cities"
    scramble = staticmethod(scramble)
    golden = Path(__file__).with_name("golden")
