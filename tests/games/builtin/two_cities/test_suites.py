"""The suites of `games.testing`, run on Between Two Cities."""

from pathlib import Path

from msgspec.structs import replace

from games.builtin.two_cities.rules.tiles import DUPLEXES, SINGLES
from games.testing import Bots, Conformance, Golden, Secrecy


def scramble(state, reader, rng):
    """Redraws both stacks, and the other seats' hands, unrevealed picks and leftovers."""

    def redrawn(tiles):
        return tuple(sorted(rng.choice(SINGLES if t in SINGLES else DUPLEXES) for t in tiles))

    def disguised(seat):
        if state.over:
            return seat
        return replace(
            seat,
            hand=redrawn(seat.hand),
            picked=seat.picked if state.revealed else redrawn(seat.picked),
            leftovers=tuple(replace(left, tiles=redrawn(left.tiles)) for left in seat.leftovers),
        )

    return replace(
        state,
        singles=redrawn(state.singles),
        duplexes=redrawn(state.duplexes),
        seats=tuple(own if n == reader else disguised(own) for n, own in enumerate(state.seats)),
    )


class TestSuites(Conformance, Secrecy, Bots, Golden):
    game = "two-cities"
    scramble = staticmethod(scramble)
    golden = Path(__file__).with_name("golden")
