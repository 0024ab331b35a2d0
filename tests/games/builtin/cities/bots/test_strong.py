from dataclasses import replace
from random import Random

import msgspec
import pytest

from games.bots.protocol import situation
from games.builtin.cities.bots import BOTS, JUDGE
from games.builtin.cities.bots.strong.draft import Appetite, play_out, wishes
from games.builtin.cities.rules.moves import Discard, Place, Take
from games.rules.state import put
from games.testing.playouts import Table, playout
from tests.games.builtin.cities.rules.positions import RULES, begun, holding, play, turn, with_city


def facing(state, effort=1.0):
    return replace(situation(RULES, state, state.active, frozenset()), effort=effort)


def last_take(ours, theirs, cards):
    """Each of two seats has one card left to take, and these are the last on offer."""
    state = begun(2)
    state = msgspec.structs.replace(state, markets=state.markets[:1])
    for row in ("tiles", "features", "pieces"):
        for _ in range(4):
            state = turn(state, row)
    state = turn(turn(state, "cards", 3), "cards", 2)
    market = state.markets[0] | {"cards": tuple((card,) for card in cards * 2)}
    state = msgspec.structs.replace(state, markets=put(state.markets, 0, market))
    return with_city(with_city(state, 0, ours), 1, theirs)


@pytest.mark.parametrize(("theirs", "slot"), [("G1 G1 / w p", 0), ("B3 B3 / w p", 1)])
def test_it_gives_up_a_point_to_deny_a_rival_many(theirs, slot):
    state = last_take("R1 R1 / R1 B3", theirs, ["red-buildings", "blue-towers"])
    assert BOTS["strong"](facing(state), Random(0)) == Take("cards", slot)


def test_the_judge_ranks_legal_moves_and_includes_the_one_asked_about():
    for state in playout(Table("cities", 1, 3)).sample(6)[:-1]:
        now = facing(state, 0.3)
        found = JUDGE(now, Random(0), now.legal[-1])
        if not found:
            assert len(now.legal) == 1 or not now.view.previews
            continue
        moves, values = [a.move for a in found], [a.value for a in found]
        assert now.legal[-1] in moves
        assert set(moves) <= set(now.legal)
        assert values == sorted(values, reverse=True)
        assert found[0].error == 0


def test_the_judge_sees_that_a_ring_was_thrown_away():
    state = holding("R3 R3 B3 / B4 G2 G0 / Y3 Y0 w", "pieces", "green", state=begun(3, "new-york"))
    state = msgspec.structs.replace(state, markets=state.markets[:1])
    best, *others = JUDGE(facing(state), Random(0), Discard("green"))
    assert best.move == Place("green", 1, 1)
    assert all(best.value - other.value > 2 * other.error > 0 for other in others)


def test_there_is_nothing_to_judge_once_all_is_placed():
    state = play(holding("R0 w", "pieces", "red"), Place("red", 0, 0))
    assert JUDGE(facing(state), Random(0), None) == []


TILE, CARD, FEATURE = Take("tiles", 0), Take("cards", 0), Take("features", 0)


@pytest.mark.parametrize(
    ("rows", "total"), [(["tiles", "features"], 7), (["features", "tiles"], 3)]
)
def test_a_later_take_gains_by_those_before_it(rows, total):
    own = Appetite({CARD: 1, TILE: 1, FEATURE: 1}, {TILE: {FEATURE: 4}})
    assert play_out(CARD, rows, own, [wishes({}, [])], [0]) == total


def test_a_rival_takes_first_and_its_gain_counts_against_the_seat():
    other = Take("tiles", 1)
    own, rival = Appetite({CARD: 1, TILE: 5, other: 2}, {}), wishes({TILE: 4, other: 0}, ["tiles"])
    assert play_out(CARD, ["tiles"], own, [rival], [-0.5]) == 1 + 2 - 0.5 * 4
