import pytest

from games.builtin.cities.rules.moves import End, Place, Undo
from games.builtin.cities.rules.objectives import BOARDS
from tests.games.builtin.cities.rules.positions import RULES, begun, holding, play, turn, with_city
from tests.games.builtin.cities.rules.test_objectives import CASES

LANDMARK = [objective.id for objective in BOARDS["lisbon"]].index("landmark")


def rings(state):
    return [seat.score.rings for seat in RULES.view(state, None).seats]


@pytest.mark.parametrize("paid", [[8, 3], [8, 5, 3], [8, 5, 3, 0]])
def test_rings_pay_by_order_and_once_a_seat(paid):
    state = begun(len(paid), "lisbon")
    for seat in range(len(paid)):
        state = with_city(state, seat, CASES["landmark"][0])
    for _ in range(2 * len(paid)):
        state = turn(state, "cards" if len(state.turns) < len(paid) else "features")
    assert rings(state) == paid


def test_a_ring_is_foretold_and_claimed_only_at_the_end_of_the_turn():
    city = "w R0 B1 B0 / w Ym B1 p / w Gm G1 p / w Gm G1 p"
    state = holding(city, "features", "monument", state=begun(board="lisbon"))
    previews = RULES.view(state, 0).previews
    assert [(p.move.x, p.gain, p.progress[LANDMARK]) for p in previews] == [(1, 10, 4), (3, 2, 3)]
    assert RULES.view(state, 1).previews == ()
    placed = play(state, Place("monument", 1, 0))
    assert rings(placed) == [0, 0, 0]
    assert rings(play(placed, Undo(), Place("monument", 3, 0), End())) == [0, 0, 0]
    assert rings(play(placed, End())) == [8, 0, 0]


def test_several_are_claimed_at_once_and_stay_when_the_city_changes():
    city = "R2 R3 R4 R3 R2 / Rm Rm Bm Gm p / w w w w w"
    state = turn(with_city(begun(board="lisbon"), 0, city), "cards")
    assert RULES.view(state, None).log[-1].reached == (0, 1, 2)
    state = with_city(turn(turn(state)), 0, "R0")
    assert rings(turn(state, "features")) == [24, 0, 0]
