import pytest

from games.builtin.two_cities.rules.city import obstacle, spots
from games.builtin.two_cities.rules.notation import read
from games.builtin.two_cities.rules.tiles import cover

DUPLEX_SHAPES = ("SH", "S/F")


@pytest.mark.parametrize(
    ("city", "tile", "x", "y", "reason"),
    [
        (".", "S", 0, 0, None),
        (".", "S", 1, 0, "first_tile_at_origin"),
        ("SS", "P", -1, 0, None),
        ("SS", "P", 1, 0, "cell_taken"),
        ("SS", "P", 2, 1, "not_touching"),
        ("SSSS", "P", 4, 0, "city_too_large"),
        ("S/S/S/S", "P", 0, -1, "city_too_large"),
        ("SS", "SH", 2, 0, None),
        ("SS", "SH", -1, 1, None),
        ("SS", "SH", -1, 0, "cell_taken"),
        ("SSS", "SH", 3, 0, "city_too_large"),
        ("SSS", "S/F", 3, -1, None),
    ],
)
def test_where_a_tile_may_go(city, tile, x, y, reason):
    assert obstacle(read(city), tile, x, y) == reason


@pytest.mark.parametrize("city", ["S", "SSSS", "SSS/S.S/SSS", "S.../S.../SSSS/...S"])
@pytest.mark.parametrize("tile", ["S", *DUPLEX_SHAPES])
def test_spots_are_all_the_cells_without_an_obstacle(city, tile):
    grid, near = read(city), range(-5, 9)
    free = [(x, y) for x in near for y in near if obstacle(grid, tile, x, y) is None]
    assert list(spots(grid, tile)) == free


def grown(shapes, tile):
    """Every outline that one more tile can give, moved to the top left."""
    bigger = [{*shape, *cover(tile, *spot)} for shape in shapes for spot in spots(shape, tile)]
    corners = [map(min, zip(*shape, strict=True)) for shape in bigger]
    return {
        frozenset((x - left, y - top) for x, y in shape)
        for shape, (left, top) in zip(bigger, corners, strict=True)
    }


def test_both_duplexes_always_fit():
    shapes = {frozenset()}
    for _ in range(6):
        shapes = grown(shapes, "S")
    assert len(shapes) == 182
    with_one_duplex = set().union(*(grown(shapes, tile) for tile in DUPLEX_SHAPES))
    for shape in shapes | with_one_duplex:
        assert all(spots(shape, tile) for tile in DUPLEX_SHAPES), shape
