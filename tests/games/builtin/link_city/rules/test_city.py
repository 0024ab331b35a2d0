import pytest

from games.builtin.link_city.rules import city
from games.builtin.link_city.rules.places import BONUSES, CITY_HALL, LOCATIONS, TILES
from games.builtin.link_city.rules.setup import LONGEST_WORD
from tests.games.builtin.link_city.rules.positions import drawn, marked


def test_the_box():
    names = [*LOCATIONS, *BONUSES, CITY_HALL]
    assert (len(TILES), len(BONUSES)) == (57, 6)
    assert len({name.casefold() for name in names}) == 121
    assert max(map(len, names)) <= LONGEST_WORD


@pytest.mark.parametrize(("text", "trees"), [(".#. ### .#.", 4), ("## ##", 4), ("#. .#", 0)])
def test_each_shared_side_is_a_tree(text, trees):
    assert city.trees(drawn(text)) == trees


@pytest.mark.parametrize(
    ("trees", "title"),
    [(29, "bizarre"), (30, "cool"), (39, "cool"), (40, "wow"), (50, "link"), (60, "cheated")],
)
def test_titles(trees, title):
    assert city.title(trees) == title


@pytest.mark.parametrize(
    "text",
    [
        "csssc s###s s#s#s s###s csssc",
        "csc. s#sc cs#s .csc",
        # The closed line runs down the right, past a side spot and a corner spot.
        "cssc s#vs s#.c s#.. cs..",
    ],
)
def test_spots_by_a_side_and_by_a_corner_only(text):
    assert city.side_spots(drawn(text)) == marked(text, "s")
    assert city.corner_spots(drawn(text)) == marked(text, "c")


def test_a_closed_line_has_no_end_and_one_direction():
    assert city.obstacle(drawn("#>"), (900, 0)) == "line_closed"
    assert city.obstacle(drawn("#>"), (-1, 0)) is None


def test_a_bonus_tile_faces_only_along_empty_lines_which_may_cross_closed_ones():
    assert list(city.clear_ways(drawn("#....# ...... >....."), (1, 0))) == ["north", "south"]
