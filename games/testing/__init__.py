"""Test suites for any game. They need pytest, and neither Django's settings nor a database.

Subclass each in the game's own tests, under a name that begins with `Test`:

    class TestSuites(Conformance, Secrecy, Bots, Golden):
        game = "my-game"
        scramble = staticmethod(scramble)
        golden = Path(__file__).with_name("golden")
"""

import pytest

pytest.register_assert_rewrite(
    *(f"{__name__}.{name}" for name in ("bots", "conformance", "golden", "playouts", "secrecy"))
)

from games.testing.bots import Bots  # noqa: E402
from games.testing.conformance import Conformance  # noqa: E402
from games.testing.golden import Golden  # noqa: E402
from games.testing.secrecy import Secrecy  # noqa: E402

__all__ = ["Bots", "Conformance", "Golden", "Secrecy"]
