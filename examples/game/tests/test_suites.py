"""Plaza's own suites, run on Market Day."""

from pathlib import Path

from market_day.rules import SQUARES
from msgspec.structs import replace

from games.testing import Bots, Conformance, Golden, Secrecy


def scramble(state, reader, rng):
    """Redraws the days to come, and the other seats' homes and stalls."""

    def redrawn(squares):
        return tuple(
            square if seat == reader or square is None else rng.choice(SQUARES)
            for seat, square in enumerate(squares)
        )

    if state.over:
        return state
    arrivals = tuple({square: rng.randint(1, 6) for square in day} for day in state.arrivals)
    return replace(
        state, homes=redrawn(state.homes), stalls=redrawn(state.stalls), arrivals=arrivals
    )


class TestSuites(Conformance, Secrecy, Bots, Golden):
    game = "market-day"
    scramble = staticmethod(scramble)
    golden = Path(__file__).with_name("golden")
