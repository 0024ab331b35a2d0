import pytest

from games.bots.registry import can_play
from games.builtin.link_city.bots.sense import DATA, load
from games.builtin.link_city.rules.places import LOCATIONS
from games.builtin.link_city.rules.setup import Options
from games.rules.registry import GAMES
from scripts import link_city_tables as recipe

every_table = pytest.mark.parametrize("table", ["plain", "themed", "second"])


@every_table
def test_every_name_has_a_full_row(table):
    names = [name.casefold() for name in recipe.NAMES]
    rows = load(table).rows
    assert list(rows) == names, f"run scripts/link_city_tables.py to rebuild {DATA}"
    assert all(list(row) == names for row in rows.values())


def test_every_name_has_themes():
    assert sorted(recipe.themes()) == sorted(recipe.NAMES)


def test_the_themed_table_is_the_plain_one_with_todays_themes():
    plain, themes = load("plain"), recipe.by_themes()
    blend = recipe.standardised({pair: plain.between(*pair) + themes[pair] for pair in themes})
    assert max(abs(load("themed").between(*pair) - blend[pair]) for pair in blend) < 0.1


@every_table
def test_a_bakery_is_nearer_a_cafe_than_a_prison(table):
    assert load(table).between("Bakery", "Café") > 1 + load(table).between("Bakery", "Prison")


def test_themes_bring_the_ice_cream_stand_to_the_school():
    pair = ("School", "Ice cream stand")
    assert load("themed").between(*pair) > 1 > load("plain").between(*pair)


def test_only_a_high_score_of_names_that_share_a_word_is_damped():
    scores = {
        ("Fire station", "Police station"): 3,
        ("Lighthouse", "Opera house"): 2,
        ("Sweet shop", "Robot workshop"): -1,
        ("Bakery", "Café"): 3,
    }
    assert list(recipe.damped(scores).values()) == [1.5, 1, -1, 3]


def test_a_strange_name_is_taken_for_a_known_one_inside_it_or_is_neutral():
    sense = load("themed")
    assert sense.between("The old FIRE station", "café") == sense.between("Fire station", "Café")
    assert sense.between("Spaceport", "Café") == 0


def test_bots_can_play_a_pack_only_if_they_know_every_word():
    shouted = tuple(name.upper() for name in LOCATIONS)
    assert can_play("link-city", Options())
    assert can_play("link-city", Options(shouted))
    assert not can_play("link-city", Options((*shouted, "Old bakery")))
    assert can_play("cities", GAMES["cities"].rules.options_type())
