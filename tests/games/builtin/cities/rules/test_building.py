import pytest

from games.builtin.cities.rules.moves import Discard, End, Lay, Place, Take, Undo
from tests.games.builtin.cities.rules.positions import RULES, holding, play, refused, rows

ONE_TILE = "R0 Y0 / w p"
THREE_ACROSS = "R0 Y0 w w w w / w p p p p p"


@pytest.mark.parametrize(
    ("rotation", "city"),
    [
        (0, "R0 Y0 G0 B0/w p p w"),
        (1, "R0 Y0 p G0/w p w B0"),
        (2, "R0 Y0 w p/w p B0 G0"),
        (3, "R0 Y0 B0 w/w p G0 p"),
    ],
)
def test_a_tile_turns_clockwise(rotation, city):
    assert rows(play(holding(ONE_TILE, "tiles", "GBwp"), Lay(2, 0, rotation))) == city


def test_a_city_grows_in_any_direction():
    spots = {(move.x, move.y) for move in RULES.legal(holding(ONE_TILE, "tiles", "GBwp"), 0)}
    assert spots == {(0, -2), (2, 0), (0, 2), (-2, 0)}


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Lay(0, 0, 0), "tile_there"),
        (Lay(1, 2, 0), "out_of_line"),
        (Lay(-2, 2, 0), "not_touching"),
        (Lay(-2, 0, 0), "city_too_large"),
        (Lay(6, 0, 0), "city_too_large"),
        (Discard("GBwp"), "must_lay_tile"),
        (End(), "must_lay_tile"),
    ],
)
def test_a_tile_must_be_laid_and_must_fit(move, code):
    assert refused(holding(THREE_ACROSS, "tiles", "GBwp"), move) == code


@pytest.mark.parametrize(
    ("item", "space", "after"),
    [
        ("red", "R0", "R1"),
        ("red", "R3", "R4"),
        ("red", "B*", "R1"),
        ("monument", "G0", "Gm"),
        ("wild", "G0", "G*"),
        ("tree", "p", "p:tree"),
        ("ship", "w", "w:ship"),
    ],
)
def test_what_may_be_placed(item, space, after):
    assert rows(play(holding(space, "features", item), Place(item, 0, 0))) == after


@pytest.mark.parametrize(
    ("item", "space", "code"),
    [
        ("red", "B0", "wrong_colour"),
        ("red", "w", "wrong_colour"),
        ("red", "R4", "too_high"),
        ("red", "Rm", "under_monument"),
        ("monument", "R1", "needs_empty_lot"),
        ("monument", "R*", "needs_empty_lot"),
        ("wild", "R*", "needs_empty_lot"),
        ("wild", "Rm", "needs_empty_lot"),
        ("tree", "w", "needs_park"),
        ("tree", "p:kiosk", "has_feature"),
        ("ship", "R1", "needs_water"),
        ("ship", ". w", "no_such_space"),
    ],
)
def test_what_may_not(item, space, code):
    assert refused(holding(space, "features", item), Place(item, 0, 0)) == code


def test_the_first_piece_fixes_the_colour_of_a_wild():
    state = play(holding("R*", "pieces", "blue", "red", "blue"), Place("blue", 0, 0))
    assert refused(state, Place("red", 0, 0)) == "wrong_colour"
    assert rows(play(state, Place("blue", 0, 0))) == "B2"


def test_a_turn_ends_once_all_is_placed_discarded_or_has_no_space():
    state = holding(ONE_TILE, "pieces", "red", "yellow", "blue")
    state = play(state, Place("red", 0, 0))
    assert refused(state, End()) == "still_to_place"
    state = play(state, Discard("yellow"), End())
    assert RULES.view(state, None).log[-1].discarded == ("yellow", "blue")
    assert RULES.awaiting(state) == (1,)


def test_steps_are_taken_back_one_by_one_but_never_the_slot():
    taken = holding("B* Y0", "pieces", "red", "yellow")
    placed = play(taken, Place("red", 0, 0))
    assert play(placed, Discard("yellow"), Undo()) == placed
    assert play(placed, Undo()) == taken
    assert refused(taken, Undo()) == "nothing_to_undo"
    assert refused(taken, Take("cards", 0)) == "already_took"


def test_an_ended_turn_cannot_be_taken_back():
    state = play(holding(ONE_TILE, "pieces", "red"), Place("red", 0, 0), End())
    assert refused(state, Undo(), seat=0) == "not_your_turn"
    assert refused(state, Undo()) == "take_first"
