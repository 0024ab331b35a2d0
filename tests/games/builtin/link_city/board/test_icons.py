from pathlib import Path

from django.contrib.staticfiles import finders

from games.builtin.link_city.board.content import content
from games.builtin.link_city.rules.places import BONUSES, CITY_HALL, LOCATIONS


def test_every_place_has_a_picture_of_its_own_in_a_sprite():
    icons = content()["icons"]
    assert set(icons) == {*LOCATIONS, *BONUSES, CITY_HALL}
    assert len(set(icons.values())) == len(icons)
    for icon in icons.values():
        sprite, symbol = icon.split("#")
        assert (
            f'<symbol id="{symbol}"' in Path(finders.find(f"games/link-city/{sprite}")).read_text()
        )
