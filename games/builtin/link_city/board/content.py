"""What is in the box."""

from collections.abc import Sequence
from typing import TypedDict

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.builtin.link_city.board.icons import DRAWN, EMOJI
from games.builtin.link_city.rules.city import TITLES
from games.builtin.link_city.rules.places import BONUSES, CITY_HALL, LOCATIONS

PLACES = (CITY_HALL, *BONUSES, *LOCATIONS)

TITLE_NAMES = {
    "bizarre": _("Bizarre City"),
    "cool": _("Cool City"),
    "wow": _("WOW City"),
    "link": _("Link City"),
    "cheated": _("You cheated!"),
}


class Title(TypedDict):
    id: str
    name: str
    trees: int
    """The fewest that earn it."""


class Content(TypedDict):
    locations: Sequence[str]
    bonuses: Sequence[str]
    titles: list[Title]
    icons: dict[str, str]
    """Each place's picture, under `/static/games/link-city/`."""
    names: dict[str, str]
    """What places are called in the reader's language, where that differs. Moves use English."""


def called(place: str) -> str:
    """A name from a host's own pack stays as it was written."""
    return gettext(place) if place in PLACES else place


def content() -> Content:
    return {
        "locations": LOCATIONS,
        "bonuses": BONUSES,
        "titles": [
            {"id": title, "name": str(TITLE_NAMES[title]), "trees": trees}
            for trees, title in sorted(TITLES.items())
        ],
        "icons": {name: f"art.svg#{symbol}" for name, symbol in DRAWN.items()}
        | {name: f"icons/fluent-emoji.svg#{symbol}" for name, symbol in EMOJI.items()},
        "names": {place: called(place) for place in PLACES if called(place) != place},
    }
