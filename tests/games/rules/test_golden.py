import pytest

from tests.games.rules import golden
from tests.games.rules.playouts import TABLES


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_recorded_match_plays_as_it_always_did(table):
    assert golden.path(table.game, table.version).exists(), golden.__doc__
    matches = [m for m in golden.load(table.game, table.version) if m.seats == table.seats]
    assert matches
    for match in matches:
        seen = golden.observe(table.rules, match.seed, match.seats, match.options, match.log)
        assert seen == match.expected, golden.__doc__
