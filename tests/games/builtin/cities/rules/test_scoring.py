import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from games.builtin.cities.rules import notation, spaces
from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.scoring import score
from games.rules import grid
from games.rules.places import places
from games.rules.protocol import BadNotation
from tests.games.builtin.cities.rules.positions import RULES, begun, drawn, with_city

WORDS = ["w", "p", "w:ship", "w:sailboat", "p:tree", "R0", "R1", "Y2", "G3", "B4", "Bm", "Y*"]


@pytest.mark.parametrize(
    ("city", "parks", "water"),
    [
        ("p:tree p:tree p:fountain", 3, 0),
        ("p:tree R0 p:tree p:fountain", 4, 0),
        ("w:ship w:ship w:sailboat w:dolphins w:lighthouse", 0, 10),
        ("p:tree p p:kiosk / w:ship w p:carousel", 6, 1),
        ("p:tree w / w p:kiosk", 2, 0),
    ],
)
def test_an_area_earns_by_its_different_features(city, parks, water):
    points = score(drawn(city))
    assert (points.parks, points.water, points.total) == (parks, water, parks + water)


def test_one_building_serves_several_cards():
    cards = ["red-buildings", "red-height-2", "beside-water"]
    points = score(drawn("R2 w:ship Bm Bm"), cards, rings=8)
    earned = sum(CARDS[card].points for card in cards)
    assert (points.monuments, points.cards, points.total) == (4, earned, 8 + 1 + 4 + earned)


def test_a_tie_goes_to_more_ring_points_and_is_then_shared():
    state = replace(begun(seats=3), rings=((1,), (), ()))
    for seat, city in enumerate(["Rm Rm Rm Rm", "R0", "Bm Bm Bm Bm"]):
        state = with_city(state, seat, city)
    outcomes = RULES.result(state)
    assert [outcome.score for outcome in outcomes] == [8, 8, 8]
    assert places(outcomes) == [2, 1, 2]


@given(st.sets(st.tuples(st.integers(-4, 5), st.integers(-4, 5)), max_size=70))
def test_areas_of_bits_are_the_areas_of_cells(cells):
    found = spaces.areas(sum(spaces.at(*cell) for cell in cells))
    assert sorted(tuple(sorted(spaces.cells(area))) for area in found) == grid.areas(cells)


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=6, max_size=6), min_size=1, max_size=6))
def test_notation_reads_back_in_any_case_and_spacing(grid):
    rows = tuple(" ".join(row) for row in grid)
    untidy = [f" {row.swapcase()}\t".replace(" ", "  ") for row in rows]
    assert notation.write(notation.read(rows)) == notation.write(notation.read(untidy)) == rows


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        (["w"] * 11, "too_many_rows"),
        (["w " * 11], "row_too_long"),
        (["w w", "w"], "uneven_row"),
        ([""], "uneven_row"),
        (["R5"], "unknown_space"),
        (["w:tree"], "unknown_space"),
    ],
)
def test_bad_notation_is_refused(rows, code):
    with pytest.raises(BadNotation, match=code):
        notation.read(rows)
