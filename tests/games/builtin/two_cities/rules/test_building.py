import pytest

from games.builtin.two_cities.rules.moves import Pick, Place, Suggest, Withdraw
from games.builtin.two_cities.rules.state import Suggestion
from tests.games.builtin.two_cities.rules.positions import RULES, drawn, placing, play, refused

# Seats 0 and 1 share the city of shops.
TABLE = placing(["SSS", "HH", "PP"], ["S P", "O F", "H H"])
TWO_SEATS = placing(["S", "H", "P", "O"], ["S P", "O F"])


def test_partners_place_in_either_order():
    shop, office = (0, Place("S", 0, 3, 0)), (1, Place("O", 0, 0, 1))
    assert drawn(play(TABLE, shop, office), 0) == "SSSS/O.../..../...."
    assert drawn(play(TABLE, office, shop), 0) == "SSSS/O.../..../...."


def test_a_tile_may_lean_on_the_one_its_partner_just_placed():
    state = play(TABLE, (0, Place("P", 0, 0, 1)), (1, Place("O", 0, 0, 2)))
    assert drawn(state, 0) == "SSS./P.../O.../...."


@pytest.mark.parametrize(("x", "reason"), [(3, "cell_taken"), (-1, "city_too_large")])
def test_the_later_of_two_clashing_placements_is_told_why_and_chooses_again(x, reason):
    late = Place("O", 0, x, 0)
    assert late in RULES.legal(TABLE, 1)
    state = play(TABLE, (0, Place("S", 0, 3, 0)))
    assert refused(state, 1, late) == reason
    assert Place("O", 0, 0, 1) in RULES.legal(state, 1)


def test_the_other_tile_goes_to_the_other_city():
    state = play(TABLE, (0, Place("S", 0, 3, 0)))
    assert {(move.tile, move.city) for move in RULES.legal(state, 0)} == {("P", 2)}
    assert refused(state, 0, Place("P", 0, 0, 1)) == "already_placed"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Place("S", 1, 0, 1), "not_your_city"),
        (Place("O", 0, 0, 1), "not_picked"),
        (Pick(("S", "P")), "not_picking"),
        (Suggest(2, "H", 0, 0, 1), "not_to_place"),
        (Suggest(1, "S", 0, 0, 1), "not_to_place"),
        (Suggest(1, "O", 0, 0, 0), "cell_taken"),
        (Suggest(1, "O", 1, 0, 1), "not_your_city"),
        (Withdraw(1, 0), "no_suggestion"),
    ],
)
def test_refusals_while_placing(move, reason):
    assert refused(TABLE, 0, move) == reason


def test_a_suggestion_is_public():
    state = play(TABLE, (0, Suggest(1, "O", 0, 0, 1)))
    assert RULES.view(state, None).suggestions == (Suggestion(0, 1, "O", 0, 0, 1),)


def test_a_suggestion_reserves_nothing():
    state = play(TABLE, (0, Suggest(0, "S", 0, 3, 0)))
    assert RULES.legal(state, 1) == RULES.legal(TABLE, 1)


def test_a_new_suggestion_replaces_the_last_for_that_builder_and_city():
    state = play(
        TABLE,
        (0, Suggest(1, "O", 0, 0, 1)),
        (0, Suggest(0, "S", 0, 3, 0)),
        (0, Suggest(1, "F", 0, 1, 1)),
    )
    assert [ghost.tile for ghost in state.suggestions] == ["S", "F"]
    assert refused(state, 0, Suggest(1, "F", 0, 1, 1)) == "already_suggested"


def test_only_its_maker_withdraws_a_suggestion():
    state = play(TABLE, (0, Suggest(1, "O", 0, 0, 1)))
    assert refused(state, 1, Withdraw(1, 0)) == "no_suggestion"
    assert play(state, (0, Withdraw(1, 0))) == TABLE


@pytest.mark.parametrize(
    ("seat", "move", "stands"),
    [
        pytest.param(0, Place("S", 0, 3, 0), False, id="its cell is taken"),
        pytest.param(0, Place("S", 0, -1, 0), False, id="the city grew the other way"),
        pytest.param(1, Place("O", 1, 0, 1), False, id="its tile went elsewhere"),
        pytest.param(1, Place("F", 0, 0, 1), False, id="the city got the other tile"),
        pytest.param(0, Place("S", 0, 0, 1), True, id="it is still possible"),
    ],
)
def test_a_suggestion_lapses_once_it_is_impossible(seat, move, stands):
    state = play(TABLE, (0, Suggest(1, "O", 0, 3, 0)), (seat, move))
    assert bool(state.suggestions) == stands


def test_a_seat_that_has_placed_may_still_advise():
    state = play(TABLE, (0, Place("S", 0, 3, 0)), (0, Place("P", 2, 0, 1)))
    assert RULES.awaiting(state) == (1, 2)
    assert Suggest(1, "O", 0, 0, 1) in RULES.optional(state, 0)


def test_with_two_seats_each_builds_alone():
    assert {move.city for move in RULES.legal(TWO_SEATS, 0)} == {0, 1}
    assert {move.city for move in RULES.legal(TWO_SEATS, 1)} == {2, 3}
    assert refused(TWO_SEATS, 0, Suggest(0, "S", 0, 1, 0)) == "no_partner"
