"""The fast arithmetic of the search agrees with the rules."""

from random import Random

import numpy as np
import pytest

from games.builtin.two_cities.bots.search import features, masks
from games.builtin.two_cities.bots.search.atlas import Atlas
from games.builtin.two_cities.bots.search.network import trained
from games.builtin.two_cities.bots.search.tables import Tables
from games.builtin.two_cities.bots.search.tally import USUAL_RATE, Tally
from games.builtin.two_cities.rules.city import spots
from games.builtin.two_cities.rules.outcomes import table_scores
from games.builtin.two_cities.rules.scoring import score
from games.builtin.two_cities.rules.tiles import BUILDINGS, SINGLES, cover


def grown(rng, size):
    """Often of just a few kinds, which makes for long lines, large groups and second sets."""
    box, grid = rng.choice([SINGLES, rng.sample(BUILDINGS, 2), rng.sample(BUILDINGS, 5)]), {}
    while len(grid) < size:
        grid[rng.choice(spots(grid, "S"))] = rng.choice(box)
    return grid


@pytest.fixture(scope="module")
def grids():
    rng = Random(0)
    return [grown(rng, size) for size in range(17) for _ in range(60)]


def test_the_fast_scorer_equals_the_plain_one(grids):
    totals = Tally(masks.from_grids(grids)).total()
    assert totals.tolist() == [score(grid, USUAL_RATE).total for grid in grids]


@pytest.mark.parametrize("seats", [3, 5, 6])
def test_finished_tables_are_rated_at_their_exact_scores(grids, seats):
    full, atlas = grids[-60:], Atlas(trained())
    tables = Tables(atlas, atlas.add(masks.from_grids(full)).reshape(-1, seats), seats)
    plain = [table_scores(full[first : first + seats]) for first in range(0, 60, seats)]
    assert tables.totals().tolist() == [[city.total for city in table] for table in plain]


@pytest.mark.parametrize("tile", ["P", "HB", "S/F"])
def test_a_tile_is_built_on_the_same_spots_as_by_the_rules(grids, tile):
    cities, tiles = masks.from_grids(grids[::5]), np.full(len(grids[::5]), masks.NUMBER[tile])
    city, bits = masks.each_bit(masks.spots(cities, tiles))
    plain = [
        grid | cover(tile, *spot)
        for grid in grids[::5]
        for spot in sorted(spots(grid, tile), key=lambda spot: masks.bit(*spot))
    ]
    assert (masks.built_on(cities[:, city], tiles[city], bits) == masks.from_grids(plain)).all()


@pytest.mark.parametrize("turn", [lambda x, y: (-x, y), lambda x, y: (y, x)])
def test_a_mirrored_city_has_the_same_features(grids, turn):
    mirrored = [{turn(*cell): building for cell, building in grid.items()} for grid in grids]
    one, other = (features.of_cities(Tally(masks.from_grids(each))) for each in (grids, mirrored))
    assert (one == other).all()
